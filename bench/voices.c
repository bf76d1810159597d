/* 64 moving loops at assorted pitches in a room with reverb, and the World followed sixty times a second. */
#include "bench.h"

#include "core/scene/world.h"
#include "device/audio/audio.h"

#include <time.h>

enum { VOICES = 64, SECONDS = 20, FRAMES_A_TICK = ITG_MIX_RATE / 60, FILE_RATE = 44100 };

/* A second of sawtooth as a 16-bit WAV file. */
static void provide_wav(itg_library *library, const char *path, uint32_t channels) {
    uint32_t size = FILE_RATE * channels * 2;
    uint32_t head[11] = {0, 36 + size, 0, 0, 16, 1 | channels << 16, FILE_RATE, size, channels * 2 | 16 << 16, 0, size};
    char *bytes = memcpy(itg_alloc(sizeof head + size), head, sizeof head);
    memcpy(bytes, (char[]){'R', 'I', 'F', 'F'}, 4);
    memcpy(bytes + 8, (char[]){'W', 'A', 'V', 'E', 'f', 'm', 't', ' '}, 8);
    memcpy(bytes + 36, (char[]){'d', 'a', 't', 'a'}, 4);
    for (size_t i = 0; i < size / 2; i++)
        memcpy(bytes + sizeof head + 2 * i, &(int16_t){(int16_t)(i % 200 * 20)}, 2);

    itg_library_provide(library, path, bytes, sizeof head + size);
    itg_free(bytes);
}

static void build_scene(itg_engine *engine) {
    provide_wav(engine->library, "mono.wav", 1);
    provide_wav(engine->library, "stereo.wav", 2);
    itg_world *world = engine->world;
    itg_attach(world, itg_spawn(world, ITG_NO_NODE, "hall"), &itg_reverb_type);

    for (int i = 0; i < VOICES; i++) {
        itg_sound *sound = itg_attach(world, itg_spawn(world, ITG_NO_NODE, "voice"), &itg_sound_type);
        *sound = itg_sound_from(world, i % 4 ? "mono.wav" : "stereo.wav");
        sound->loop = true;
        sound->pitch = 0.7f + 0.01f * (float)i;
    }
}

bool bench_voices(itg_error *error) {
    itg_engine *engine = bench_open_engine(error);
    if (!engine)
        return false;

    build_scene(engine);
    itg_audio *audio = itg_audio_new(ITG_TO_BUFFER);
    itg_components sounds = itg_all(engine->world, &itg_sound_type);
    float mix[2 * FRAMES_A_TICK];
    clock_t start = clock();
    for (int tick = 0; tick < SECONDS * 60; tick++) {
        for (int i = 0; i < sounds.count; i++) {
            itg_vec2 place = itg_scale2(itg_direction(tick + 30.0 * i), 10);
            itg_set_position(engine->world, sounds.nodes[i], itg_v3(place.x, place.y, 0));
        }
        itg_audio_follow(audio, engine->world, false);
        itg_audio_render(audio, mix, FRAMES_A_TICK);
    }

    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC / SECONDS;
    printf("{\"workload\":\"voices\",\"peer\":\"%s\",\"ms\":%.2f,\"percent_of_a_core\":%.2f,\"check\":%d}\n",
           BENCH_PEER, seconds * 1e3, seconds * 100, itg_audio_voice_count(audio));
    itg_audio_free(audio);
    itg_engine_close(engine);
    return true;
}
