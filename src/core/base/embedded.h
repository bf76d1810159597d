/* Files built into the program by cmake/embedded.cmake. */
#pragma once

#include <stddef.h>
#include <string.h>

typedef struct {
    const char *name;
    const char *bytes, *end; /* `end` points at a NUL after the last byte */
} itg_embedded;

/* Each list ends in an entry with no name. */
extern const itg_embedded itg_engine_files[];   /* everything in data/, with "fonts/text" and "fonts/icons" */
extern const itg_embedded itg_template_files[]; /* everything in templates/ */

static inline const itg_embedded *itg_embedded_find(const itg_embedded *files, const char *name) {
    for (; files->name; files++)
        if (strcmp(files->name, name) == 0)
            return files;
    return NULL;
}

static inline size_t itg_embedded_size(const itg_embedded *file) {
    return (size_t)(file->end - file->bytes);
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#ifdef __wasm__
#define ITG_EMBED(symbol, path)                                                                                        \
    __asm__(".section .rodata." #symbol ",\"\",@\n.balign 16\n" #symbol ":\n.incbin \"" path "\"\n" #symbol            \
            "_end:\n.byte 0\n.size " #symbol ", " #symbol "_end - " #symbol "\n.size " #symbol "_end, 1");             \
    extern const char symbol[], symbol##_end[]
#else
#define ITG_EMBED(symbol, path)                                                                                        \
    __asm__(".section .rodata\n.balign 16\n" #symbol ":\n.incbin \"" path "\"\n" #symbol "_end:\n.byte 0\n.text");     \
    extern const char symbol[], symbol##_end[]
#endif
/* NOLINTEND(bugprone-macro-parentheses) */
