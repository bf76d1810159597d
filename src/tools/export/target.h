/* What is particular to exporting for one system. Each target has a file, and a line in export.c. */
#pragma once

#include "core/assets/image.h"
#include "core/base/json.h"
#include "core/base/transaction.h"
#include "tools/export/export.h"

/* An export in memory, before anything is written. */
typedef struct {
    itg_transaction files; /* all of players/TARGET/plain or players/TARGET/editor, and the pack */
    const json_t *settings;
    const char *name; /* never empty */
    itg_image icon;   /* the game's, or else the engine's */
    bool editor;
} itg_shipment;

struct itg_export_target {
    const char *name;
    const char *entry; /* the file that players open */
    bool runnable;     /* whether that is to be marked as a program */
    const char *maker; /* the command that builds its players */
    /* Gives the player the game's name and icon, by adding files and changing them. */
    bool (*dress)(itg_shipment *shipment, itg_error *error);
};

extern const itg_export_target itg_linux_target, itg_windows_target, itg_web_target;

/* A file's bytes, to read or change, until another file is added. NULL, with an error, if the player has no such file.
 */
itg_buffer *itg_shipment_file(itg_shipment *shipment, const char *path, itg_error *error);
/* Appends the icon as a PNG file, fitted into a square. */
void itg_shipment_icon(const itg_shipment *shipment, int side, itg_buffer *png);
