#include "device/audio/recording.h"

#include "device/audio/wav.h"
#include "integral/math.h"

#include <SDL.h>
#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>

enum { LARGEST_FILE = 1 << 28, LONGEST_UNSTREAMED_SECONDS = 5 };

struct itg_playhead {
    const itg_recording *recording;
    stb_vorbis *stream;
    int64_t next; /* the frame that the stream has reached */
    int16_t frames[];
};

static bool has_at(itg_bytes bytes, size_t offset, const char *text) {
    size_t length = strlen(text);
    return offset + length <= bytes.size && memcmp((const char *)bytes.data + offset, text, length) == 0;
}

/* The number in a comment such as LOOPSTART=44100, or zero. */
static int64_t comment_number(stb_vorbis *stream, const char *prefix) {
    stb_vorbis_comment comments = stb_vorbis_get_comment(stream);
    for (int i = 0; i < comments.comment_list_length; i++)
        if (SDL_strncasecmp(comments.comment_list[i], prefix, strlen(prefix)) == 0)
            return SDL_strtoll(comments.comment_list[i] + strlen(prefix), NULL, 10) & INT32_MAX;
    return 0;
}

/* What a damaged file fails to give is silence. */
static void decode(stb_vorbis *stream, int channels, int16_t *out, int count) {
    int got = stream ? stb_vorbis_get_samples_short_interleaved(stream, channels, out, count * channels) : 0;
    memset(out + got * channels, 0, (size_t)(count - got) * (size_t)channels * sizeof *out);
}

static bool read_ogg(itg_recording *recording, itg_bytes bytes, itg_error *error) {
    int code;
    stb_vorbis *stream = stb_vorbis_open_memory(bytes.data, (int)bytes.size, &code, NULL);
    if (!stream)
        return itg_fail(error, has_at(bytes, 28, "OpusHead") ? "this Ogg file holds Opus; save it as Ogg Vorbis"
                                                             : "this Ogg file is damaged, or does not hold Vorbis");

    stb_vorbis_info info = stb_vorbis_get_info(stream);
    recording->channels = itg_mini(info.channels, 2);
    recording->rate = info.sample_rate > ITG_HIGHEST_SOUND_RATE ? 0 : (int)info.sample_rate;
    recording->frames = stb_vorbis_stream_length_in_samples(stream);
    recording->loop_start = comment_number(stream, "LOOPSTART=");
    int64_t length = comment_number(stream, "LOOPLENGTH=");
    recording->loop_end = length > 0 ? recording->loop_start + length : comment_number(stream, "LOOPEND=");

    if (recording->frames > (int64_t)recording->rate * LONGEST_UNSTREAMED_SECONDS) {
        recording->compressed = memcpy(itg_alloc(bytes.size), bytes.data, bytes.size);
        recording->compressed_size = (int)bytes.size;
    } else {
        recording->samples = itg_new_array(int16_t, recording->frames * recording->channels + 1);
        decode(stream, recording->channels, recording->samples, (int)recording->frames);
    }
    stb_vorbis_close(stream);
    return true;
}

static bool read_any(itg_recording *recording, itg_bytes bytes, itg_error *error) {
    if (bytes.size > LARGEST_FILE)
        return itg_fail(error, "a sound can be %d MiB at most", LARGEST_FILE >> 20);
    if (!has_at(bytes, 0, "OggS") && !has_at(bytes, 8, "WAVE"))
        return itg_fail(error, "this is neither a WAV nor an Ogg Vorbis file");
    if (!(has_at(bytes, 0, "OggS") ? read_ogg : itg_wav_read)(recording, bytes, error))
        return false;

    if (recording->frames == 0)
        return itg_fail(error, "it holds no sound; is the file cut short?");
    return (recording->rate > 0 && recording->rate <= ITG_HIGHEST_SOUND_RATE) ||
           itg_fail(error, "its rate must be from 1 to %d samples a second", ITG_HIGHEST_SOUND_RATE);
}

itg_recording *itg_recording_new(itg_bytes bytes, const char *path, itg_error *error) {
    itg_recording *recording = itg_new(itg_recording);
    if (!read_any(recording, bytes, error)) {
        (void)itg_fail_in(error, "%s", path);
        itg_recording_free(recording);
        return NULL;
    }

    if (recording->loop_end == 0 || recording->loop_end > recording->frames)
        recording->loop_end = recording->frames;
    if (recording->loop_start >= recording->loop_end)
        recording->loop_start = 0;
    return recording;
}

void itg_recording_free(itg_recording *recording) {
    if (!recording)
        return;

    itg_free(recording->samples);
    itg_free(recording->compressed);
    itg_free(recording);
}

bool itg_sound_file_check(itg_library *library, const char *path, itg_error *error) {
    itg_blob version = itg_library_latest(library, path, error);
    if (version == ITG_MISSING)
        return false;

    itg_recording *recording = itg_recording_new(itg_store_get(itg_library_store(library), version), path, error);
    bool playable = recording != NULL;
    itg_recording_free(recording);
    return playable;
}

itg_playhead *itg_playhead_open(const itg_recording *recording) {
    size_t room = recording->samples ? 0 : sizeof(int16_t) * 2 * ITG_MAX_FRAMES_A_READ;
    itg_playhead *playhead = itg_alloc(sizeof *playhead + room);
    playhead->recording = recording;
    if (!recording->samples)
        playhead->stream = stb_vorbis_open_memory(recording->compressed, recording->compressed_size, &(int){0}, NULL);
    return playhead;
}

void itg_playhead_close(itg_playhead *playhead) {
    if (playhead && playhead->stream)
        stb_vorbis_close(playhead->stream);
    itg_free(playhead);
}

const int16_t *itg_playhead_read(itg_playhead *playhead, int64_t first, int count) {
    const itg_recording *recording = playhead->recording;
    assert(first >= 0 && first + count <= recording->frames && count <= ITG_MAX_FRAMES_A_READ);
    if (recording->samples)
        return recording->samples + first * recording->channels;

    bool placed = playhead->stream && (first == playhead->next || stb_vorbis_seek(playhead->stream, (unsigned)first));
    decode(placed ? playhead->stream : NULL, recording->channels, playhead->frames, count);
    playhead->next = first + count;
    return playhead->frames;
}
