/* A symbolic link in a game from a stranger could bring any file of the machine into play, or into an export. */
#pragma once

#include "core/base/path.h"
#include "integral/error.h"

/* Refuses a `place`, which was made by joining to `folder`, if any part of it below that folder is a link. */
bool itg_check_no_links(const char *folder, const char *place, itg_error *error);
