/* What is particular to running in a web page. Anywhere else these do nothing, and return false. */
#pragma once

#include "device/platform/platform.h"

bool itg_in_browser(void);
/* Whether fingers are the main pointer, as on a phone. */
bool itg_browser_is_touched(void);

/* Gives the browser its thread back until it wants the next frame. `cap` is the most frames a second, or zero.
 * Every caller, up to main, is suspended meanwhile: see cmake/web/players.cmake. */
bool itg_browser_await_frame(itg_platform *platform, int cap);

/* True once after the browser has taken the GL context away and given it back, with none of its objects. */
bool itg_browser_renewed_graphics(itg_platform *platform);

/* Hands the user a file as a download, or a folder as a ZIP file. */
void itg_browser_offer(const char *path);

/* Whether the page shows its own buttons over the frame. */
void itg_browser_show_buttons(bool shown);
