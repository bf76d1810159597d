#include "core/input/backlog.h"

#include <stdbool.h>
#include <string.h>

static int side_of(float value) {
    return (value > 0.5f) - (value < -0.5f);
}

static float present_value(const itg_backlog *action) {
    return action->count > 0 ? action->values[action->count - 1] : action->delivered;
}

void itg_backlog_note(itg_backlog *action, float value) {
    bool crossed = side_of(value) != side_of(present_value(action));
    bool last_is_crossing = action->count > 1 || side_of(action->values[0]) != side_of(action->delivered);
    bool replaces_last = action->count > 0 && (!crossed || !last_is_crossing || action->count == ITG_MAX_BACKLOG);

    if (!replaces_last)
        action->count++;
    action->values[action->count - 1] = value;
}

float itg_backlog_take(itg_backlog *action) {
    if (action->count > 0) {
        action->delivered = action->values[0];
        action->count--;
        memmove(action->values, action->values + 1, (size_t)action->count * sizeof *action->values);
    }
    return action->delivered;
}

void itg_backlog_drop(itg_backlog *action) {
    *action = (itg_backlog){.delivered = present_value(action)};
}
