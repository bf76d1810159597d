/* What is particular to running in a web page. Anywhere else these do nothing, and return false. */
#pragma once

#include "device/platform/platform.h"

bool itg_in_browser(void);
/* Whether fingers are the main pointer, as on a phone. */
bool itg_browser_is_touched(void);

typedef struct {
    bool (*frame)(void *context); /* false once it was the last */
    int (*end)(void *context);    /* gives the exit status */
    void *context;
    const int32_t *cap; /* the most frames a second, or zero */
} itg_browser_loop;

/* A page cannot wait, so the browser calls for each frame. There this never returns, and what its callers have on the
 * stack stays good. */
void itg_browser_take_over(itg_platform *platform, const itg_browser_loop *loop);

/* Hands the user a file as a download, or a folder as a ZIP file. */
void itg_browser_offer(const char *path);

/* Whether the page shows its own buttons over the frame. */
void itg_browser_show_buttons(bool shown);
