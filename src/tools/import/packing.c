#include "tools/import/packing.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

static int base64_digit(char c) {
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    if (c >= 'a' && c <= 'z')
        return c - 'a' + 26;
    if (c >= '0' && c <= '9')
        return c - '0' + 52;
    return c == '+' ? 62 : c == '/' ? 63 : -1;
}

bool itg_base64_decode(const char *text, itg_buffer *out, itg_error *error) {
    uint32_t bits = 0;
    int held = 0;
    for (const char *at = text; *at; at++) {
        int digit = base64_digit(*at);
        if (digit < 0 && !strchr(" \t\r\n=", *at))
            return itg_fail(error, "character %d is not base64", (int)(at - text) + 1);
        if (digit < 0)
            continue;

        bits = bits << 6 | (uint32_t)digit;
        held += 6;
        if (held >= 8) {
            held -= 8;
            itg_push(out, (char)(bits >> held));
        }
    }
    return true;
}

static bool fail_too_long(size_t size, itg_error *error) {
    return itg_fail(error, "it unpacks to more than the %zu bytes expected", size);
}

static bool check_length(size_t found, size_t size, itg_error *error) {
    return found == size || itg_fail(error, "it unpacks to %zu bytes, but %zu were expected", found, size);
}

bool itg_unpack_deflate(const itg_buffer *packed, void *out, size_t size, itg_error *error) {
    enum { EITHER_HEADER = 32 };
    z_stream stream = {.next_in = (const Bytef *)packed->items,
                       .avail_in = (uInt)packed->count,
                       .next_out = out,
                       .avail_out = (uInt)size};
    int result = inflateInit2(&stream, MAX_WBITS + EITHER_HEADER);
    if (result == Z_OK)
        result = inflate(&stream, Z_FINISH);
    const char *cause = stream.msg ? stream.msg : "it ends too soon";
    inflateEnd(&stream);

    if (result == Z_STREAM_END)
        return check_length(stream.total_out, size, error);
    if (result == Z_BUF_ERROR && stream.avail_in > 0)
        return fail_too_long(size, error);
    return itg_fail(error, "the compressed data is damaged: %s", cause);
}

bool itg_unpack_zstd(const itg_buffer *packed, void *out, size_t size, itg_error *error) {
    size_t result = ZSTD_decompress(out, size, packed->items, (size_t)packed->count);
    if (!ZSTD_isError(result))
        return check_length(result, size, error);
    if (ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall)
        return fail_too_long(size, error);
    return itg_fail(error, "the compressed data is damaged: %s", ZSTD_getErrorName(result));
}
