#include "core/base/buffer.h"

#include <stdarg.h>

void itg_append(itg_buffer *buffer, const void *bytes, size_t size) {
    itg_reserve(buffer, buffer->count + (int)size + 1);
    if (size > 0)
        memcpy(buffer->items + buffer->count, bytes, size);
    buffer->count += (int)size;
    buffer->items[buffer->count] = '\0';
}

void itg_append_text(itg_buffer *buffer, const char *text) {
    itg_append(buffer, text, strlen(text));
}

void itg_append_format(itg_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    itg_reserve(buffer, buffer->count + size + 1);
    va_start(arguments, format);
    vsnprintf(buffer->items + buffer->count, (size_t)size + 1, format, arguments);
    va_end(arguments);
    buffer->count += size;
}

void itg_buffer_truncate(itg_buffer *buffer, int count) {
    assert(count <= buffer->count);
    buffer->count = count;
    if (buffer->items)
        buffer->items[count] = '\0';
}

itg_reader itg_reader_of(const void *bytes, size_t size) {
    const char *start = bytes ? bytes : "";
    return (itg_reader){start, start + size, false};
}

const void *itg_take(itg_reader *reader, size_t size) {
    if (reader->failed || size > (size_t)(reader->end - reader->at)) {
        reader->failed = true;
        return NULL;
    }
    reader->at += size;
    return reader->at - size;
}

bool itg_read(itg_reader *reader, void *out, size_t size) {
    const void *bytes = itg_take(reader, size);
    if (bytes)
        memcpy(out, bytes, size);
    else
        memset(out, 0, size);
    return bytes != NULL;
}
