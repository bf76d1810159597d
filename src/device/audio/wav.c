/* SDL decodes the samples. What it does not know, RF64's sizes and 64-bit floats, is first rewritten in a copy. */
#include "device/audio/wav.h"

#include "integral/math.h"

#include <SDL.h>

enum { FILE_HEAD = 12, CHUNK_HEAD = 8 };

/* Places in a "fmt " chunk, and two of its encodings. */
enum { ENCODING = 0, BYTE_RATE = 8, FRAME_SIZE = 12, BITS = 14, VALID_BITS = 18, TRUE_ENCODING = 24 };
enum { FLOATS = 3, EXTENSIBLE = 0xFFFE };

/* What follows a chunk's head, as far as the file has it. */
typedef struct {
    uint8_t *bytes;
    size_t size;
} chunk;

typedef struct {
    chunk format, data, sampler;
} chunks;

/* Zero if the chunk is too short to have it. */
static uint64_t number_in(chunk c, size_t at, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size && at + size <= c.size; i++)
        number |= (uint64_t)c.bytes[at + i] << 8 * i;
    return number;
}

static void put_number(uint8_t *place, uint64_t number, size_t size) {
    for (size_t i = 0; i < size; i++)
        place[i] = (uint8_t)(number >> 8 * i);
}

static chunks find_chunks(chunk file) {
    chunks found = {0};
    uint64_t long_data_size = 0;
    for (size_t at = FILE_HEAD; at + CHUNK_HEAD <= file.size;) {
        const uint8_t *name = file.bytes + at;
        uint64_t size = number_in(file, at + 4, 4), room = file.size - at - CHUNK_HEAD;
        bool is_data = memcmp(name, "data", 4) == 0;
        size = is_data && size == UINT32_MAX && long_data_size ? long_data_size : size;

        chunk c = {file.bytes + at + CHUNK_HEAD, (size_t)(size < room ? size : room)};
        if (memcmp(name, "ds64", 4) == 0)
            long_data_size = number_in(c, 8, 8);
        else if (memcmp(name, "fmt ", 4) == 0 && !found.format.bytes)
            found.format = c;
        else if (is_data && !found.data.bytes)
            found.data = c;
        else if (memcmp(name, "smpl", 4) == 0)
            found.sampler = c;
        at += CHUNK_HEAD + c.size + c.size % 2;
    }
    return found;
}

/* The first loop of a "smpl" chunk, whose end is inclusive. */
static void read_loop(itg_recording *recording, chunk sampler) {
    enum { LOOP_COUNT = 28, START = 44, END = 48 };
    if (sampler.size >= END + 4 && number_in(sampler, LOOP_COUNT, 4) > 0) {
        recording->loop_start = (int64_t)number_in(sampler, START, 4);
        recording->loop_end = (int64_t)number_in(sampler, END, 4) + 1;
    }
}

static bool holds_doubles(chunk format) {
    uint64_t encoding = number_in(format, ENCODING, 2);
    return number_in(format, BITS, 2) == 64 &&
           (encoding == EXTENSIBLE ? number_in(format, TRUE_ENCODING, 2) : encoding) == FLOATS;
}

static void narrow_doubles(chunk format, chunk *data) {
    size_t count = data->size / sizeof(double);
    for (size_t i = 0; i < count; i++) {
        double wide;
        memcpy(&wide, &(uint64_t){number_in(*data, i * sizeof wide, sizeof wide)}, sizeof wide);

        uint32_t narrow;
        memcpy(&narrow, &(float){isnan(wide) ? 0 : (float)fmin(fmax(wide, -1), 1)}, sizeof narrow);
        put_number(data->bytes + i * sizeof narrow, narrow, sizeof narrow);
    }
    data->size = count * sizeof(float);

    put_number(format.bytes + BYTE_RATE, number_in(format, BYTE_RATE, 4) / 2, 4);
    put_number(format.bytes + FRAME_SIZE, number_in(format, FRAME_SIZE, 2) / 2, 2);
    put_number(format.bytes + BITS, 32, 2);
    if (number_in(format, ENCODING, 2) == EXTENSIBLE)
        put_number(format.bytes + VALID_BITS, 32, 2);
}

/* Leaves a plain RIFF file that ends with its samples. */
static void simplify(chunk *file, chunks found) {
    if (memcmp(file->bytes, "RF64", 4) == 0 || memcmp(file->bytes, "BW64", 4) == 0)
        memcpy(file->bytes, (char[]){'R', 'I', 'F', 'F'}, 4);
    if (!found.data.bytes)
        return;

    if (found.format.bytes && holds_doubles(found.format))
        narrow_doubles(found.format, &found.data);
    file->size = (size_t)(found.data.bytes - file->bytes) + found.data.size;
    put_number(file->bytes + 4, file->size - CHUNK_HEAD, 4);
    put_number(found.data.bytes - 4, found.data.size, 4);
}

static bool convert(itg_recording *recording, const SDL_AudioSpec *spec, const Uint8 *data, Uint32 size) {
    SDL_AudioCVT plan;
    recording->channels = itg_mini(spec->channels, 2);
    recording->rate = spec->freq;
    if (SDL_BuildAudioCVT(&plan, spec->format, spec->channels, spec->freq, AUDIO_S16SYS, (Uint8)recording->channels,
                          spec->freq) < 0)
        return false;

    plan.len = (int)size;
    plan.buf = itg_alloc((size_t)size * (size_t)plan.len_mult);
    memcpy(plan.buf, data, size);
    bool converted = SDL_ConvertAudio(&plan) == 0;
    recording->frames = converted ? plan.len_cvt / 2 / recording->channels : 0;
    recording->samples = itg_resize(plan.buf, (size_t)(recording->frames * recording->channels + 1) * sizeof(int16_t));
    return converted;
}

bool itg_wav_read(itg_recording *recording, itg_bytes bytes, itg_error *error) {
    chunk file = {memcpy(itg_alloc(bytes.size), bytes.data, bytes.size), bytes.size};
    chunks found = find_chunks(file);
    read_loop(recording, found.sampler);
    simplify(&file, found);

    SDL_AudioSpec spec;
    Uint8 *data = NULL;
    Uint32 size = 0;
    bool loaded = SDL_LoadWAV_RW(SDL_RWFromConstMem(file.bytes, (int)file.size), true, &spec, &data, &size);
    itg_free(file.bytes);

    bool ok = loaded && (size == 0 || convert(recording, &spec, data, size));
    SDL_FreeWAV(data);
    return ok || itg_fail(error, "cannot read this WAV file: %s", SDL_GetError());
}
