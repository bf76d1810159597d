#include "core/base/encoding.h"

#include <iconv.h>

bool itg_text_from_encoding(itg_buffer *text, const char *encoding, itg_error *error) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return itg_fail(error, "the declared encoding '%s' is unknown; save the file as UTF-8", encoding);

    /* No byte of any encoding becomes more than three. */
    size_t left = (size_t)text->count, size = 3 * left + 1, room = size;
    char *converted = itg_alloc(size), *from = text->items, *to = converted;
    bool ok = iconv(converter, &from, &left, &to, &room) != (size_t)-1 ||
              itg_fail(error, "byte %d is not %s, the declared encoding", text->count - (int)left + 1, encoding);
    iconv_close(converter);

    if (ok) {
        itg_buffer_truncate(text, 0);
        itg_append(text, converted, size - room);
    }
    itg_free(converted);
    return ok;
}
