/* Undoes the ways in which other programs pack bytes into their files. Errors give only the cause. */
#pragma once

#include "core/base/buffer.h"

/* Appends to `out`. White space is passed over, and the padding is optional. */
bool itg_base64_decode(const char *text, itg_buffer *out, itg_error *error);

/* Each fills exactly `size` bytes and refuses data that holds more or fewer, so a small file cannot ask for much
 * memory. The first takes both zlib and gzip. */
bool itg_unpack_deflate(const itg_buffer *packed, void *out, size_t size, itg_error *error);
bool itg_unpack_zstd(const itg_buffer *packed, void *out, size_t size, itg_error *error);
