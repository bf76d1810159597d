/* Growable bytes or text, and a checked reader for them. */
#pragma once

#include "core/base/array.h"
#include "integral/error.h"

/* A zeroed one is empty; free it with itg_array_free. The functions below keep a NUL after the last byte. */
typedef ITG_ARRAY(char) itg_buffer;

void itg_append(itg_buffer *buffer, const void *bytes, size_t size);
void itg_append_text(itg_buffer *buffer, const char *text);
void itg_append_format(itg_buffer *buffer, const char *format, ...) ITG_PRINTF(2);
void itg_buffer_truncate(itg_buffer *buffer, int count);

static inline const char *itg_buffer_text(const itg_buffer *buffer) {
    return buffer->count > 0 ? buffer->items : "";
}

typedef struct {
    const char *at, *end;
    bool failed; /* a read went past the end */
} itg_reader;

itg_reader itg_reader_of(const void *bytes, size_t size);
/* Returns the next `size` bytes, or NULL past the end. */
const void *itg_take(itg_reader *reader, size_t size);
/* Past the end it zeroes `out` and returns false. */
bool itg_read(itg_reader *reader, void *out, size_t size);
