/* Reading WAV files. */
#pragma once

#include "device/audio/recording.h"

/* Fills in a zeroed recording, whose rate, length and loop are then the caller's to check. The bytes must be at least
 * the twelve of a header. */
bool itg_wav_read(itg_recording *recording, itg_bytes bytes, itg_error *error);
