#include "device/audio/speaker.h"

#include <SDL.h>

enum { BUFFER_FRAMES = 512, MILLISECONDS_BETWEEN_TRIES = 3000 };

static void fill(void *mixer, Uint8 *bytes, int size) {
    itg_mixer_render(mixer, (float *)bytes, size / (2 * (int)sizeof(float)));
}

/* On a machine with no sound card, ALSA fills the terminal with complaints, so only the sound servers are tried. */
static void choose_drivers(void) {
#ifdef __linux__
    itg_file_list cards = itg_folder_list("/dev/snd");
    SDL_SetHint(SDL_HINT_AUDIODRIVER, cards.count > 0 ? "" : "pulseaudio");
    itg_file_list_free(&cards);
#endif
}

static SDL_AudioDeviceID open_default(itg_mixer *mixer) {
    choose_drivers();
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0)
        return 0;

    SDL_AudioSpec wanted = {
        .freq = ITG_MIX_RATE,
        .format = AUDIO_F32SYS,
        .channels = 2,
        .samples = BUFFER_FRAMES,
        .callback = fill,
        .userdata = mixer,
    };
    SDL_AudioDeviceID device = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
    if (device)
        SDL_PauseAudioDevice(device, false);
    else
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return device;
}

bool itg_speaker_keep_open(itg_speaker *speaker, itg_mixer *mixer) {
    if (speaker->device && SDL_GetAudioDeviceStatus(speaker->device) == SDL_AUDIO_STOPPED)
        itg_speaker_close(speaker);
    if (!speaker->device && SDL_TICKS_PASSED(SDL_GetTicks(), speaker->next_try)) {
        speaker->device = open_default(mixer);
        speaker->next_try = SDL_GetTicks() + MILLISECONDS_BETWEEN_TRIES;
    }
    return speaker->device != 0;
}

void itg_speaker_close(itg_speaker *speaker) {
    if (!speaker->device)
        return;

    SDL_CloseAudioDevice(speaker->device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    speaker->device = 0;
}

void itg_speaker_lock(const itg_speaker *speaker) {
    if (speaker->device)
        SDL_LockAudioDevice(speaker->device);
}

void itg_speaker_unlock(const itg_speaker *speaker) {
    if (speaker->device)
        SDL_UnlockAudioDevice(speaker->device);
}
