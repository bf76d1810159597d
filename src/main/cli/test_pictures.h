/* Holding a game's screenshots to those that its tests keep. */
#pragma once

#include "runtime/app/app.h"
#include "runtime/script/expect.h"

typedef struct {
    itg_picture_judge judge;
    itg_app *app;
    bool update; /* a picture that is missing or differs is written, and passes */
} itg_picture_keeper;

itg_picture_keeper itg_keep_pictures(itg_app *app, bool update);
