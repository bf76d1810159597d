#include "runtime/app/footage.h"

#include "core/base/hash.h"
#include "core/base/process.h"

#include <inttypes.h>

static bool add_hash(itg_footage *footage, const itg_engine *engine, itg_error *error) {
    uint64_t hash;
    if (footage->lines.count > ITG_FILE_MAX)
        return itg_fail(error, "%s: there are too many ticks for one file", footage->hashes);
    if (!itg_world_hash(engine->world, &hash, error))
        return false;
    itg_append_format(&footage->lines, "tick %" PRId64 " hash %016" PRIx64 "\n", itg_game_now(engine->game), hash);
    return true;
}

static bool add_frame(itg_footage *footage, itg_app *app, itg_error *error) {
    const itg_engine *engine = itg_app_engine(app);
    const itg_settings *settings = itg_world_settings(engine->world);
    if (footage->frame_count++ == 0) {
        footage->first_frame = itg_game_now(engine->game);
        footage->rate = settings->tick_rate;
        footage->width = footage->width > 0 ? footage->width : (int)settings->window.x;
        footage->height = footage->height > 0 ? footage->height : (int)settings->window.y;
    }

    char name[32];
    snprintf(name, sizeof name, "%06" PRId64 ".png", itg_game_now(engine->game));
    return itg_app_screenshot(app, itg_path_join(footage->folder.text, name).text, footage->width, footage->height,
                              error);
}

static bool ticked(itg_tick_watcher *watcher, itg_app *app, itg_error *error) {
    itg_footage *footage = (itg_footage *)watcher;
    bool heard = footage->sound || footage->video;
    return (!heard || itg_soundtrack_add(&footage->soundtrack, itg_app_engine(app)->world, error)) &&
           (!footage->hashes || add_hash(footage, itg_app_engine(app), error)) &&
           (!*footage->folder.text || add_frame(footage, app, error));
}

bool itg_footage_begin(itg_footage *footage, itg_error *error) {
    footage->watcher.ticked = ticked;
    if (footage->video && itg_run_program((const char *const[]){"ffmpeg", "-version", NULL}) != 0)
        return itg_fail(error, "%s: a video needs ffmpeg, which is not installed; --frames writes pictures without it",
                        footage->video);
    if (!footage->frames && !footage->video)
        return true;

    char scratch[32];
    itg_random random = itg_random_from_system();
    snprintf(scratch, sizeof scratch, ".frames-%016" PRIx64, itg_random_bits(&random));
    footage->folder = footage->frames ? itg_path_join(".", footage->frames)
                                      : itg_path_join(itg_path_folder(footage->video).text, scratch);
    return itg_folder_make(footage->folder.text, error);
}

/* "file:" keeps a name with a colon or a leading dash from meaning something else. */
void itg_append_frames_for_ffmpeg(itg_buffer *out, const char *folder) {
    itg_append_text(out, "file:");
    for (const char *at = folder; *at; at++)
        itg_append(out, *at == '%' ? "%%" : at, *at == '%' ? 2 : 1);
    itg_append_text(out, "/%06d.png");
}

static bool make_video(itg_footage *footage, itg_error *error) {
    itg_path sound_file = itg_path_join(footage->folder.text, "sound.wav");
    if (!itg_soundtrack_save(&footage->soundtrack, sound_file.text, error))
        return false;

    itg_buffer pattern = {0}, sound = {0}, output = {0};
    itg_append_format(&sound, "file:%s", sound_file.text);
    itg_append_frames_for_ffmpeg(&pattern, footage->folder.text);
    itg_append_format(&output, "file:%s", footage->video);

    char rate[16], first[24], count[16];
    snprintf(rate, sizeof rate, "%d", footage->rate);
    snprintf(first, sizeof first, "%" PRId64, footage->first_frame);
    snprintf(count, sizeof count, "%d", footage->frame_count);
    int status = itg_run_program((const char *const[]){
        "ffmpeg", "-y", "-framerate", rate, "-start_number", first, "-i", pattern.items, "-i", sound.items, "-frames:v",
        count, "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p", output.items, NULL});

    itg_array_free(&pattern);
    itg_array_free(&sound);
    itg_array_free(&output);
    return status == 0 ||
           itg_fail(error, "%s: ffmpeg could not write it; try a name that ends in .mp4 or .webm", footage->video);
}

bool itg_footage_end(itg_footage *footage, itg_error *error) {
    bool written = !footage->hashes || itg_file_write(footage->hashes, itg_buffer_text(&footage->lines),
                                                      (size_t)footage->lines.count, error);
    if (written && footage->sound)
        written = itg_soundtrack_save(&footage->soundtrack, footage->sound, error);
    if (written && footage->video)
        written = footage->frame_count > 0
                      ? make_video(footage, error)
                      : itg_fail(error, "%s: no tick ran, so there is nothing to show", footage->video);
    if (footage->video && !footage->frames)
        itg_file_remove(footage->folder.text, NULL);
    itg_array_free(&footage->lines);
    itg_soundtrack_free(&footage->soundtrack);
    return written;
}
