/* Whole numbers as bytes that are the same on every machine: the lowest first. */
#pragma once

#include "core/base/buffer.h"

static inline void itg_pack(itg_buffer *out, uint64_t number, int size) {
    uint8_t bytes[8];
    for (int i = 0; i < size; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
    itg_append(out, bytes, (size_t)size);
}

/* Zero past the end. */
static inline uint64_t itg_unpack(itg_reader *reader, int size) {
    const uint8_t *bytes = itg_take(reader, (size_t)size);
    uint64_t number = 0;
    for (int i = 0; bytes && i < size; i++)
        number |= (uint64_t)bytes[i] << 8 * i;
    return number;
}

/* Seven bits a byte, with the top bit set on all but the last. */
static inline void itg_pack_short(itg_buffer *out, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        itg_pack(out, number | 0x80, 1);
    itg_pack(out, number, 1);
}

static inline uint64_t itg_unpack_short(itg_reader *reader) {
    uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint64_t byte = itg_unpack(reader, 1);
        number |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
    reader->failed = true;
    return 0;
}
