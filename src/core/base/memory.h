/* The heap, counted per owner so that a leak report names its subsystem. The counters belong to the whole process.
 * Allocation never returns NULL: check sizes that come from content against a limit first. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* One owner for each folder of src/. The build sets ITG_OWNER to the folder of the file being compiled. */
/* clang-format off */
#define ITG_OWNERS(X)                                                                           \
    X(PROGRAM) X(BASE) X(JSON) X(GEOMETRY) X(ASSETS) X(DRAW) X(INPUT) X(SCENE)                  \
    X(CONTENT) X(DOCUMENT) X(PLACES) X(UI) X(PHYSICS) X(NAVIGATION) X(LIGHTING) X(WEATHER)      \
    X(ANIMATION) X(HANDLES) X(GAME) X(PLATFORM) X(GPU) X(RENDER) X(AUDIO) X(NET)                \
    X(SCRIPT) X(API) X(APP) X(IMPORT) X(ROUTES) X(EXPORT) X(EDITOR)
/* clang-format on */

#define ITG_OWNER_CONSTANT(name) ITG_OWNER_##name,
typedef enum { ITG_OWNERS(ITG_OWNER_CONSTANT) ITG_OWNER_COUNT } itg_owner;

#ifndef ITG_OWNER
#define ITG_OWNER ITG_OWNER_PROGRAM
#endif

#define ITG_COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/* Zeroed, and aligned to 16 bytes. */
#define itg_alloc(size) itg_alloc_for(ITG_OWNER, size)
#define itg_new(type) ((type *)itg_alloc(sizeof(type)))
#define itg_new_array(type, count) ((type *)itg_alloc(sizeof(type) * (size_t)(count)))
/* The added bytes are not zeroed. A block keeps its first owner. */
#define itg_resize(block, size) itg_resize_for(ITG_OWNER, block, size)
#define itg_copy_text(text) itg_copy_text_for(ITG_OWNER, text)

void *itg_alloc_for(itg_owner owner, size_t size) __attribute__((returns_nonnull));
void *itg_resize_for(itg_owner owner, void *block, size_t size) __attribute__((returns_nonnull));
char *itg_copy_text_for(itg_owner owner, const char *text) __attribute__((returns_nonnull));
void itg_free(void *block);

typedef struct {
    int64_t bytes, blocks; /* held now */
    int64_t calls;         /* allocations and resizes, ever */
} itg_memory_use;

itg_memory_use itg_memory_of(itg_owner owner);
itg_memory_use itg_memory_total(void);
const char *itg_owner_name(itg_owner owner);

/* Prints a line for each owner that still holds memory. Returns how many do. */
int itg_report_leaks(FILE *out);
