#include "runtime/app/soundtrack.h"

#include "core/scene/world.h"

enum { HEADER_SIZE = 44, FRAME_SIZE = 4 };

static void put(char *place, uint32_t number, int size) {
    for (int i = 0; i < size; i++)
        place[i] = (char)(number >> 8 * i);
}

bool itg_soundtrack_add(itg_soundtrack *soundtrack, itg_world *world, itg_error *error) {
    if (soundtrack->file.count > ITG_FILE_MAX)
        return itg_fail(error, "there is too much sound for one file");
    if (!soundtrack->audio)
        soundtrack->audio = itg_audio_new(ITG_TO_BUFFER);

    itg_each (message, itg_world_outbox(world))
        itg_audio_deliver(soundtrack->audio, world, message);
    itg_audio_follow(soundtrack->audio, world, false);

    int64_t end = ++soundtrack->ticks * ITG_MIX_RATE / itg_world_settings(world)->tick_rate;
    for (; soundtrack->frames < end; soundtrack->frames++) {
        float frame[2];
        int place = HEADER_SIZE + (int)soundtrack->frames * FRAME_SIZE;
        itg_audio_render(soundtrack->audio, frame, 1);
        itg_set_count(&soundtrack->file, place + FRAME_SIZE);
        put(soundtrack->file.items + place, (uint32_t)lroundf(frame[0] * INT16_MAX), 2);
        put(soundtrack->file.items + place + 2, (uint32_t)lroundf(frame[1] * INT16_MAX), 2);
    }
    return true;
}

bool itg_soundtrack_save(itg_soundtrack *soundtrack, const char *path, itg_error *error) {
    static const char header[HEADER_SIZE + 1] = "RIFF....WAVEfmt \20\0\0\0\1\0\2\0........\4\0\20\0data....";
    uint32_t size = (uint32_t)soundtrack->frames * FRAME_SIZE;
    itg_set_count(&soundtrack->file, HEADER_SIZE + (int)size);

    char *file = memcpy(soundtrack->file.items, header, HEADER_SIZE);
    put(file + 4, HEADER_SIZE - 8 + size, 4);
    put(file + 24, ITG_MIX_RATE, 4);
    put(file + 28, ITG_MIX_RATE * FRAME_SIZE, 4);
    put(file + 40, size, 4);
    return itg_file_write(path, file, HEADER_SIZE + size, error);
}

void itg_soundtrack_free(itg_soundtrack *soundtrack) {
    itg_audio_free(soundtrack->audio);
    itg_array_free(&soundtrack->file);
}
