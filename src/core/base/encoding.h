/* Text in a legacy encoding that its file declares. */
#pragma once

#include "core/base/buffer.h"

/* Turns it into UTF-8 in place. On failure it is unchanged. */
bool itg_text_from_encoding(itg_buffer *text, const char *encoding, itg_error *error);
