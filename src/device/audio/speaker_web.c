/* The page pulls sound between frames, on the one thread, so nothing need be locked. */
#include "device/audio/speaker.h"

#include "device/platform/page.h"

enum { BUFFER_FRAMES = 2048 };

/* For packaging/web/page/sound.js. Returns BUFFER_FRAMES frames of left and right. */
const float *itg_speaker_pull(itg_mixer *mixer);

const float *itg_speaker_pull(itg_mixer *mixer) {
    static float frames[2 * BUFFER_FRAMES];
    itg_mixer_render(mixer, frames, BUFFER_FRAMES);
    return frames;
}

/* A browser keeps silent until the first click or key. It then counts as plugged in. */
bool itg_speaker_keep_open(itg_speaker *speaker, itg_mixer *mixer) {
    json_t *playing = itg_page_ask("keepSounding", "[Iii]", (json_int_t)(uintptr_t)mixer, ITG_MIX_RATE, BUFFER_FRAMES);
    bool open = json_is_true(playing);
    json_decref(playing);
    speaker->device = 1;
    return open;
}

void itg_speaker_close(itg_speaker *speaker) {
    if (speaker->device)
        itg_page_tell("stopSounding", "[]");
    speaker->device = 0;
}

void itg_speaker_lock(const itg_speaker *speaker) {
    (void)speaker;
}

void itg_speaker_unlock(const itg_speaker *speaker) {
    (void)speaker;
}
