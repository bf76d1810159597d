/* What leaves by the outbox does so once, however often its tick is run. */
#include "core/base/hash.h"
#include "sim/content/sound.h"
#include "sim/game/rollback/state.h"

/* A correction that moves a jump by no more than this does not sound it twice. */
enum { SAME_EVENT_TICKS = 10 };

/* These are worthless late, and harmless if their tick turns out never to have happened. */
static bool is_urgent(const itg_message *message) {
    static const char *const names[] = {ITG_PLAY_SOUND, ITG_STOP_SOUND, "rumble", "skip_draw"};
    for (int i = 0; i < ITG_COUNT(names); i++)
        if (message->name == itg_name(names[i]))
            return true;
    return false;
}

/* Details begin with what a message is about, such as a sound's file. Places follow, which a correction may shift. */
static uint64_t likeness_of(const itg_message *message) {
    return itg_hash(message->details, sizeof(itg_blob), itg_hash_pair(message->name, message->text));
}

static bool is_news(itg_rollback *rollback, int64_t tick, const itg_message *message) {
    itg_early_message posted = {tick, likeness_of(message)};
    itg_each (early, &rollback->early)
        if (early->undone && early->likeness == posted.likeness && early->tick >= tick - SAME_EVENT_TICKS &&
            early->tick <= tick + SAME_EVENT_TICKS) {
            *early = posted;
            return false;
        }
    itg_push(&rollback->early, posted);
    return true;
}

void itg_hold_messages(itg_rollback *rollback, int64_t tick, int first) {
    itg_outbox *outbox = itg_world_outbox(rollback->game->world), *held = &itg_guess_at(rollback, tick)->held;
    int kept = first;
    held->count = 0;
    for (int i = first; i < outbox->count; i++) {
        if (!is_urgent(&outbox->items[i]))
            itg_push(held, outbox->items[i]);
        else if (is_news(rollback, tick, &outbox->items[i]))
            outbox->items[kept++] = outbox->items[i];
    }
    outbox->count = kept;
}

void itg_undo_messages(itg_rollback *rollback, int64_t from_tick) {
    itg_each (early, &rollback->early)
        early->undone |= early->tick >= from_tick;
}

void itg_release_messages(itg_rollback *rollback, int64_t tick) {
    int kept = 0;
    itg_each (early, &rollback->early)
        if (early->tick > tick - SAME_EVENT_TICKS)
            rollback->early.items[kept++] = *early;
    rollback->early.count = kept;

    itg_outbox *held = &itg_guess_at(rollback, tick)->held;
    if (held->count == 0)
        return;
    itg_each (message, held)
        itg_push(itg_world_outbox(rollback->game->world), *message);
    held->count = 0;
    rollback->def.deliver(rollback->def.context);
}
