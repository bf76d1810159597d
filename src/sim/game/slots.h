/* Save slots in a folder: what serves the messages and the facts of saves.h. A slot is NAME.json, and what it held
 * before is NAME.json.bak. */
#pragma once

#include "core/base/path.h"
#include "core/scene/world.h"

/* Start from {folder}, which need not exist. With an empty path nothing is kept, and the World's own slots serve. */
typedef struct {
    itg_path folder;
    itg_error problem; /* with the latest save, or empty */
    int64_t latest;    /* its time, so that the next comes after it whatever the clock says */
} itg_slots;

/* Acts on "save" and "erase". Returns "saved", "erased" or "save_failed", with the slot's name in `slot`; or NULL for
 * any other message. A failure goes to the World's log, and leaves the slot whole. */
const char *itg_slots_deliver(itg_slots *slots, const itg_world *world, const itg_message *message, const char **slot);
/* An itg_fact_source's `answer`, for an itg_slots. */
bool itg_slots_answer(void *slots, const char *name, itg_buffer *out);
