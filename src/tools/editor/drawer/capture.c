/* Screenshots, timelapses and their videos. A frame only reads the pixels; a worker encodes and writes them. */
#include "core/base/process.h"
#include "core/base/worker.h"
#include "runtime/app/footage.h"
#include "tools/editor/drawer/drawer.h"
#include "tools/editor/drawer/files.h"

#include <time.h>

#define CAPTURES ".integral/captures"
#define DEFAULT_INTERVAL 2.0f

enum { MOST_WAITING = 8, WIDEST_DOUBLED = 1920 };

typedef enum { SCREENSHOT, TIMELAPSE_FRAME, VIDEO } job_kind;

typedef struct {
    job_kind kind;
    itg_path path;   /* of the picture; for a video, the folder of its frames */
    itg_image image; /* for a video, only the size */
    bool done;
    itg_error error;
} capture_job;

typedef struct {
    itg_worker *worker;
    int screenshots_owed;
    itg_path latest; /* screenshot, timelapse or video */
    char named_at[32];
    int names_given; /* within that second */

    bool recording, filming;
    float interval;
    double until_next;
    itg_path folder; /* of the last timelapse */
    int frames, width, height;
} capturer;

static void release(void *state) {
    capturer *self = state;
    if (!self->worker)
        return;

    itg_worker_wait(self->worker);
    for (capture_job *job; (job = itg_worker_take(self->worker));)
        itg_free(job);
    itg_worker_free(self->worker);
}

static const itg_editor_part part = {sizeof(capturer), release};

static capturer *capturer_of(const itg_editor *editor) {
    capturer *self = itg_editor_state((itg_editor *)editor, &part);
    if (self->interval == 0)
        self->interval = DEFAULT_INTERVAL;
    return self;
}

/* ---- On the worker's thread ---- */

static void write_picture(void *context) {
    capture_job *job = context;

    /* A window shows no alpha, whatever the game's background has. */
    for (int y = 0; y < job->image.height; y++)
        for (int x = 0; x < job->image.width; x++)
            itg_image_at(&job->image, x, y)[3] = 255;

    job->done = itg_folder_make(itg_path_folder(job->path.text).text, &job->error) &&
                itg_image_save(&job->image, job->path.text, &job->error);
    itg_image_free(&job->image);
}

/* Players want colour at half the resolution, which smears text; doubling every pixel first gives each its own. */
static void make_video(void *context) {
    capture_job *job = context;
    int factor = job->image.width > WIDEST_DOUBLED ? 1 : 2;
    int width = (job->image.width * factor + 1) & ~1, height = (job->image.height * factor + 1) & ~1;

    itg_buffer frames = {0}, filter = {0}, video = {0};
    itg_append_frames_for_ffmpeg(&frames, job->path.text);
    itg_append_format(&filter, "scale=%d:%d:flags=neighbor:force_original_aspect_ratio=decrease,pad=%d:%d:-1:-1", width,
                      height, width, height);
    itg_append_format(&video, "file:%s.mp4", job->path.text);

    int status = itg_run_program((const char *const[]){"ffmpeg", "-y", "-framerate", "30", "-i", frames.items, "-vf",
                                                       filter.items, "-c:v", "libx264", "-crf", "16", "-pix_fmt",
                                                       "yuv420p", video.items, NULL});
    job->done = status == 0;
    if (status < 0)
        itg_error_set(&job->error, "making a video needs ffmpeg, which is not installed or was stopped");
    else if (status > 0)
        itg_error_set(&job->error, "%s: ffmpeg could not make the video (exit status %d)", job->path.text, status);
    else
        snprintf(job->path.text, sizeof job->path.text, "%s", video.items + strlen("file:"));

    itg_array_free(&frames);
    itg_array_free(&filter);
    itg_array_free(&video);
}

/* ---- In the frame ---- */

/* The date and the time, and after them a number if that name is taken. */
static itg_path new_name(const itg_editor *editor, capturer *self, const char *suffix) {
    char now[sizeof self->named_at], name[96];
    time_t seconds = time(NULL);
    struct tm local;
    strftime(now, sizeof now, "%Y-%m-%d_%H-%M-%S", localtime_r(&seconds, &local));
    if (strcmp(now, self->named_at) != 0)
        self->names_given = 0;
    memcpy(self->named_at, now, sizeof now);

    itg_path path;
    do {
        if (++self->names_given == 1)
            snprintf(name, sizeof name, CAPTURES "/%s%s", now, suffix);
        else
            snprintf(name, sizeof name, CAPTURES "/%s_%d%s", now, self->names_given, suffix);
        path = itg_editor_locate(editor, name);
    } while (itg_file_stamp(path.text));
    return path;
}

static void submit(capturer *self, capture_job job) {
    if (!self->worker)
        self->worker = itg_worker_new();
    itg_worker_add(self->worker, job.kind == VIDEO ? make_video : write_picture,
                   memcpy(itg_new(capture_job), &job, sizeof job));
}

static void tell_of(itg_editor *editor, capturer *self, const capture_job *job) {
    self->filming &= job->kind != VIDEO;
    if (!job->done) {
        self->recording &= job->kind != TIMELAPSE_FRAME;
        itg_editor_say(editor, ITG_PROBLEM, "%s", job->error.message);
    } else if (job->kind != TIMELAPSE_FRAME) {
        self->latest = job->path;
        itg_editor_say(editor, ITG_NOTE, "Saved %s", job->path.text);
        itg_log_add(&editor->engine->log, ITG_NOTE, "Saved %s", job->path.text);
    }
}

static void collect(itg_editor *editor, capturer *self) {
    for (capture_job *job; self->worker && (job = itg_worker_take(self->worker));) {
        tell_of(editor, self, job);
        itg_free(job);
    }
}

void itg_editor_finish_captures(itg_editor *editor) {
    capturer *self = capturer_of(editor);
    if (self->worker)
        itg_worker_wait(self->worker);
    collect(editor, self);
}

static void take_picture(itg_editor *editor, capture_job job, const itg_error *error) {
    job.error = *error;
    if (job.image.pixels)
        submit(capturer_of(editor), job);
    else
        tell_of(editor, capturer_of(editor), &job);
}

static void take_screenshot(void *editor, itg_image image, const itg_error *error) {
    take_picture(editor, (capture_job){SCREENSHOT, new_name(editor, capturer_of(editor), ".png"), image}, error);
}

static void take_timelapse_frame(void *editor, itg_image image, const itg_error *error) {
    capturer *self = capturer_of(editor);
    if (self->frames == 0) {
        self->width = image.width;
        self->height = image.height;
    }

    char name[24];
    snprintf(name, sizeof name, "%06d.png", self->frames + 1);
    self->until_next = self->interval + (self->frames > 0 ? fmod(self->until_next, self->interval) : 0);
    self->frames += image.pixels != NULL;
    take_picture(editor, (capture_job){TIMELAPSE_FRAME, itg_path_join(self->folder.text, name), image}, error);
}

static void update(itg_editor *editor, double seconds) {
    capturer *self = capturer_of(editor);
    collect(editor, self);
    self->until_next -= seconds;

    /* A disk that cannot keep up makes the pictures fewer, and never the game slower. */
    bool keeping_up = !self->worker || itg_worker_load(self->worker) < MOST_WAITING;
    if (self->screenshots_owed > 0) {
        self->screenshots_owed--;
        itg_app_photograph(editor->app, take_screenshot, editor);
    } else if (self->recording && self->until_next <= 0 && keeping_up && !itg_app_window(editor->app).minimised) {
        itg_app_photograph(editor->app, take_timelapse_frame, editor);
    }
}

/* ---- Commands ---- */

static bool has_folder(const itg_editor *editor) {
    return itg_library_folder(editor->engine->library) != NULL;
}

static void screenshot(itg_editor *editor, int unused) {
    (void)unused;
    capturer_of(editor)->screenshots_owed++;
}

static bool is_recording(const itg_editor *editor, int unused) {
    (void)unused;
    return capturer_of(editor)->recording;
}

static void toggle_timelapse(itg_editor *editor, int unused) {
    (void)unused;
    capturer *self = capturer_of(editor);
    self->recording = !self->recording;
    if (self->recording) {
        self->latest = self->folder = new_name(editor, self, "");
        self->frames = 0;
        self->until_next = 0;
    }
    itg_editor_say(editor, ITG_NOTE, self->recording ? "Recording to %s" : "Recorded %s", self->folder.text);
}

static bool can_film(const itg_editor *editor) {
    return capturer_of(editor)->frames > 0 && !capturer_of(editor)->filming;
}

static void film(itg_editor *editor, int unused) {
    (void)unused;
    capturer *self = capturer_of(editor);
    self->recording = false;
    self->filming = true;
    submit(self, (capture_job){VIDEO, self->folder, {self->width, self->height}});
}

enum { SCREENSHOT_COMMAND, TIMELAPSE_COMMAND, VIDEO_COMMAND };

static const itg_editor_command commands[] = {
    {"Take a screenshot", "Tools", ITG_ICON_PHOTO, "F12", screenshot, 0, has_folder, .starts_group = true,
     .passive = true, .while_typing = true, .while_closed = true},
    {"Record a timelapse", "Tools", ITG_ICON_CLOCK, "Shift+F12", toggle_timelapse, 0, has_folder, is_recording,
     .passive = true, .while_closed = true},
    {"Make the timelapse a video", "Tools", ITG_ICON_FILM, NULL, film, 0, can_film, .passive = true},
    {0},
};

/* ---- The panel ---- */

static void show_command(itg_editor *editor, int which, const char *title, bool lit) {
    const itg_editor_command *command = &commands[which];
    itg_gui_disable_begin(!itg_command_enabled(editor, command));
    if (itg_gui_button(title, lit ? ITG_MAIN_BUTTON : ITG_BUTTON, 180))
        itg_editor_do(editor, command);
    itg_gui_tooltip(command->name, itg_command_shortcut(command).text);
    itg_gui_disable_end();
    itg_gui_same_line();
}

static void show(itg_editor *editor) {
    capturer *self = capturer_of(editor);
    show_command(editor, SCREENSHOT_COMMAND, ITG_ICON_PHOTO " Take a screenshot", false);
    itg_gui_text(ITG_TONE_DIM, " The whole window. F12 works with the editor closed too.");

    show_command(editor, TIMELAPSE_COMMAND,
                 self->recording ? ITG_ICON_PAUSE " Stop recording" : ITG_ICON_CLOCK " Record a timelapse",
                 self->recording);
    itg_gui_text(ITG_TONE_DIM, " A picture every");
    itg_gui_same_line();
    itg_gui_next_width(56);
    if (itg_gui_number("interval", &self->interval, (itg_gui_range){0.05f, 0.1f, 3600}))
        self->until_next = fmin(self->until_next, self->interval);
    itg_gui_same_line();
    itg_gui_text(ITG_TONE_DIM, "seconds");

    show_command(editor, VIDEO_COMMAND, ITG_ICON_FILM " Make a video", false);
    if (self->filming)
        itg_gui_text(ITG_TONE_ACCENT, " ffmpeg is at work\u2026");
    else if (self->frames > 0)
        itg_gui_text(ITG_TONE_DIM, " %d picture%s, at 30 a second", self->frames, self->frames == 1 ? "" : "s");
    else
        itg_gui_text(ITG_TONE_DIM, " From the last timelapse, with ffmpeg.");

    itg_path place = self->latest.text[0] ? self->latest : itg_editor_locate(editor, CAPTURES);
    itg_gui_gap(2);
    if (itg_gui_show_row("place", (itg_gui_row){ITG_ICON_COPY, place.text, .tone = ITG_TONE_DIM}))
        itg_platform_set_clipboard(itg_app_platform(editor->app), place.text);
    itg_gui_tooltip("Copy the path", NULL);
}

const itg_drawer_panel itg_capture_panel = {"Capture", ITG_ICON_PHOTO, "Ctrl+7", show, update, .commands = commands};
