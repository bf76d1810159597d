/* Markers come from watching the game between frames, so keeping them costs a tick nothing. */
#include "integral/progress.h"
#include "sim/document/journal.h"
#include "sim/places/entity.h"
#include "tools/editor/time/time.h"

#include <stdarg.h>

enum { MOST_MARKERS = 2000, SAME_MOMENT = 30 };

/* What is compared from one look to the next. */
typedef struct {
    int64_t tick;
    itg_blob level, sector;
    int deeds;
} sight;

typedef struct {
    itg_markers markers;
    sight seen;
    int64_t marked_to; /* events up to this tick have their markers */
    int patches;
    uint64_t error, said;
    bool begun;
} marker_state;

static void release(void *state) {
    itg_array_free(&((marker_state *)state)->markers);
}

static const itg_editor_part part = {sizeof(marker_state), release};

static marker_state *state_of(const itg_editor *editor) {
    return itg_editor_state((itg_editor *)editor, &part);
}

const itg_markers *itg_editor_markers(const itg_editor *editor) {
    return &state_of(editor)->markers;
}

void itg_editor_clear_markers(itg_editor *editor) {
    state_of(editor)->markers.count = 0;
    state_of(editor)->begun = false;
}

itg_tone itg_marker_tone(const itg_marker *marker) {
    static const itg_tone tones[] = {ITG_TONE_GOOD, ITG_TONE_WARNING, ITG_TONE_PROBLEM};
    return tones[marker->kind];
}

/* A drag is many patches, and one marker. */
ITG_PRINTF(4) static void mark(marker_state *self, int64_t tick, itg_marker_kind kind, const char *format, ...) {
    itg_marker marker = {tick, kind};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(marker.text, sizeof marker.text, format, arguments);
    va_end(arguments);
    marker.text[strcspn(marker.text, "\n")] = '\0';

    int index = self->markers.count;
    while (index > 0 && self->markers.items[index - 1].tick > tick)
        index--;
    for (int i = index - 1; i >= 0 && self->markers.items[i].tick > tick - SAME_MOMENT; i--)
        if (self->markers.items[i].kind == kind && strcmp(self->markers.items[i].text, marker.text) == 0)
            return;
    itg_insert(&self->markers, index, marker);
    if (self->markers.count > MOST_MARKERS)
        itg_remove(&self->markers, 0);
}

/* The later edits now stand from the fork on, so their markers move there. */
static void follow_fork(marker_state *self, int64_t fork) {
    int kept = 0;
    itg_each (marker, &self->markers) {
        if (marker->tick <= fork || marker->kind == ITG_EDIT_MARKER) {
            marker->tick = marker->tick < fork ? marker->tick : fork;
            self->markers.items[kept++] = *marker;
        }
    }
    self->markers.count = kept;
    self->marked_to = fork;
}

static const char *name_of(const itg_editor *editor, itg_id id) {
    return itg_document_node(editor->document, id) ? itg_editor_name(editor, id) : "a node";
}

static void mark_events(marker_state *self, const itg_editor *editor, sight now) {
    int count;
    const itg_deed *deeds = itg_progress_deeds(editor->world, &count);
    for (int i = self->seen.deeds; i < count; i++)
        mark(self, now.tick, ITG_EVENT_MARKER, "Reached %s", name_of(editor, deeds[i].id));
    if (now.level != self->seen.level)
        mark(self, now.tick, ITG_EVENT_MARKER, "Loaded %s", itg_world_level(editor->world));
    else if (now.sector && self->seen.sector && now.sector != self->seen.sector)
        mark(self, now.tick, ITG_EVENT_MARKER, "Entered %s", itg_text(editor->world, now.sector));
}

static void mark_edits(marker_state *self, const itg_editor *editor, int64_t tick) {
    const itg_patches *journal = itg_document_journal(editor->document);
    if (journal->count > self->patches) {
        itg_patch patch = itg_last(journal);
        mark(self, tick, ITG_EDIT_MARKER, "%s %s", patch.version ? "Reloaded" : "Edited",
             patch.id ? name_of(editor, patch.id) : itg_text(editor->world, patch.file));
    }
    self->patches = journal->count;
}

static void mark_messages(marker_state *self, const itg_editor *editor, int64_t tick, bool is_new) {
    const char *error = itg_app_error(editor->app);
    if (error && itg_name(error) != self->error)
        mark(self, tick, ITG_ERROR_MARKER, "%s", error);
    self->error = error ? itg_name(error) : 0;

    const itg_log *log = &editor->engine->log;
    const itg_log_entry *last = log->entries.count > 0 ? &itg_last(&log->entries) : NULL;
    uint64_t said = last ? itg_name(last->text) + (uint64_t)last->repeats : 0;
    if (last && said != self->said && last->severity == ITG_NOTE && is_new)
        mark(self, tick, ITG_EVENT_MARKER, "%s", last->text);
    self->said = said;
}

void itg_editor_note_markers(itg_editor *editor) {
    marker_state *self = state_of(editor);
    itg_time_span span = itg_editor_span(editor);
    sight now = {span.now, itg_name(itg_world_level(editor->world)),
                 itg_whereabouts_of(editor->world, itg_trail_subject(editor->world, 0)).sector};
    itg_progress_deeds(editor->world, &now.deeds);
    if (!self->begun)
        *self =
            (marker_state){self->markers, now, span.now, itg_document_journal(editor->document)->count, .begun = true};

    if (span.played < self->marked_to)
        follow_fork(self, self->seen.tick < span.played ? self->seen.tick : span.played);
    bool is_new = span.now > self->marked_to;
    if (is_new) {
        mark_events(self, editor, now);
        self->marked_to = span.now;
    }
    mark_edits(self, editor, self->seen.tick);
    mark_messages(self, editor, span.now, is_new);
    self->seen = now;
    while (self->markers.count > 0 && self->markers.items[0].tick < span.first)
        itg_remove(&self->markers, 0);
}
