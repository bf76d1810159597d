#include "sim/game/history.h"

#include "sim/game/pages.h"

enum {
    MOST_SPARE_SNAPSHOTS = 256,
    RECENT_TICKS = 7200, /* ages well below this count alike */
    WIDEST_GAP = 1800    /* rather than leave a wider one to fit the budget, history forgets its start */
};

typedef struct {
    int64_t tick;
    int journal_position;
    bool essential;
    itg_paged state; /* the sections, and then the input */
} snapshot;

/* It holds from its tick until the next one's, so a tick with no edit costs nothing. */
typedef struct {
    int64_t tick;
    int position;
} position_record;

struct itg_history {
    itg_store_root root;
    itg_store *store;
    itg_page_pool pages;
    ITG_ARRAY(snapshot) snapshots;
    int spare_count; /* of those that are not essential */
    ITG_ARRAY(position_record) positions;
    itg_moment recalled;
    itg_buffer recalled_bytes;
};

static void mark_pages(itg_store_root *root, itg_store *store) {
    itg_pages_mark(&((itg_history *)root)->pages, store);
}

itg_history *itg_history_new(itg_store *store) {
    itg_history *history = itg_new(itg_history);
    history->root.mark = mark_pages;
    history->store = store;
    itg_store_add_root(store, &history->root);
    return history;
}

static void drop_snapshot(itg_history *history, int index) {
    history->spare_count -= !history->snapshots.items[index].essential;
    itg_paged_release(&history->pages, &history->snapshots.items[index].state);
    itg_remove(&history->snapshots, index);
}

void itg_history_clear(itg_history *history) {
    itg_history_fork(history, -1);
}

void itg_history_free(itg_history *history) {
    itg_history_clear(history);
    itg_store_remove_root(history->store, &history->root);
    itg_pages_free(&history->pages);
    itg_array_free(&history->snapshots);
    itg_array_free(&history->positions);
    itg_array_free(&history->recalled.sections);
    itg_array_free(&history->recalled_bytes);
    itg_free(history);
}

/* The index of the last record at or before a tick, or -1. Each kind of record begins with its tick. */
#define LATEST(records, tick) latest((records)->items, (records)->count, sizeof *(records)->items, tick)

static int latest(const void *records, int count, size_t stride, int64_t tick) {
    int low = 0;
    while (low < count) {
        int middle = low + (count - low) / 2;
        if (*(const int64_t *)((const char *)records + (size_t)middle * stride) <= tick)
            low = middle + 1;
        else
            count = middle;
    }
    return low - 1;
}

/* Drops the snapshot whose loss leaves the smallest gap for its age, so that the recent past stays quick to reach.
 * False if none can go without leaving a gap wider than `widest`, or one that reaches past `before_tick`. */
static bool thin_out(itg_history *history, int64_t widest, int64_t before_tick) {
    const snapshot *all = history->snapshots.items;
    int least_missed = -1;
    double least = INFINITY;
    for (int i = 1; i < history->snapshots.count - 1 && all[i + 1].tick <= before_tick; i++) {
        int64_t gap = all[i + 1].tick - all[i - 1].tick;
        double missed = (double)gap / (double)(itg_history_newest(history) - all[i].tick + RECENT_TICKS);
        if (!all[i].essential && gap <= widest && missed < least) {
            least = missed;
            least_missed = i;
        }
    }
    if (least_missed >= 0)
        drop_snapshot(history, least_missed);
    return least_missed >= 0;
}

void itg_history_fit(itg_history *history, size_t budget, int64_t needed_tick) {
    while (itg_history_bytes(history) > budget) {
        if (thin_out(history, WIDEST_GAP, needed_tick))
            continue;
        if (history->snapshots.count < 2 || history->snapshots.items[1].tick > needed_tick)
            return;
        drop_snapshot(history, 0);
    }
}

size_t itg_history_bytes(const itg_history *history) {
    return history->pages.bytes_in_use;
}

void itg_history_keep(itg_history *history, const itg_moment *moment, bool essential) {
    itg_sections *parts = &history->recalled.sections;
    parts->count = 0;
    itg_each (section, &moment->sections)
        itg_push(parts, *section);
    itg_push(parts, (itg_section){"input", {&moment->input, sizeof moment->input}});

    const snapshot *last = history->snapshots.count > 0 ? &itg_last(&history->snapshots) : NULL;
    snapshot kept = {moment->tick, moment->journal_position, essential,
                     itg_paged_copy(&history->pages, parts, last ? &last->state : NULL)};
    if (last && last->tick == moment->tick) {
        kept.essential |= last->essential;
        drop_snapshot(history, history->snapshots.count - 1);
    }
    itg_push(&history->snapshots, kept);
    history->spare_count += !kept.essential;

    if (history->spare_count > MOST_SPARE_SNAPSHOTS)
        thin_out(history, INT64_MAX, INT64_MAX);
}

const itg_moment *itg_history_recall(itg_history *history, int64_t tick) {
    int index = LATEST(&history->snapshots, tick);
    if (index < 0)
        return NULL;

    const snapshot *found = &history->snapshots.items[index];
    itg_moment *moment = &history->recalled;
    moment->tick = found->tick;
    moment->journal_position = found->journal_position;
    itg_paged_read(&found->state, &history->recalled_bytes, &moment->sections);
    memcpy(&moment->input, moment->sections.items[--moment->sections.count].bytes.data, sizeof moment->input);
    return moment;
}

bool itg_history_is_essential(const itg_history *history, int64_t tick) {
    int index = LATEST(&history->snapshots, tick);
    return index >= 0 && history->snapshots.items[index].tick == tick && history->snapshots.items[index].essential;
}

int64_t itg_history_oldest(const itg_history *history) {
    return history->snapshots.count > 0 ? history->snapshots.items[0].tick : -1;
}
int64_t itg_history_newest(const itg_history *history) {
    return history->snapshots.count > 0 ? itg_last(&history->snapshots).tick : -1;
}

void itg_history_fork(itg_history *history, int64_t tick) {
    while (itg_history_newest(history) > tick)
        drop_snapshot(history, history->snapshots.count - 1);
    history->positions.count = LATEST(&history->positions, tick) + 1;
}

void itg_history_record_position(itg_history *history, int64_t tick, int position) {
    history->positions.count = LATEST(&history->positions, tick - 1) + 1;
    itg_push(&history->positions, (position_record){tick, position});
}

int itg_history_position(const itg_history *history, int64_t tick) {
    int index = LATEST(&history->positions, tick);
    return index < 0 ? 0 : history->positions.items[index].position;
}
