/* An action's value for each of the coming ticks, so that no press or release between two of them is lost. */
#pragma once

enum { ITG_MAX_BACKLOG = 8 };

/* Neighbours differ in being down, and the last is the present value. A zeroed one is at rest. */
typedef struct {
    float values[ITG_MAX_BACKLOG];
    int count;
    float delivered; /* to the latest tick */
} itg_backlog;

void itg_backlog_note(itg_backlog *action, float value);
float itg_backlog_take(itg_backlog *action);
/* Keeps the present value alone. */
void itg_backlog_drop(itg_backlog *action);
