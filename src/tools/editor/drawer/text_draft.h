/* A text file of the game that is being edited. What is typed survives a crash, and never overwrites unasked what
 * another program has written meanwhile. Paths are relative to `folder`, the game's. */
#pragma once

#include "core/base/file.h"

typedef struct {
    itg_path path;
    itg_buffer text; /* UTF-8, with plain newlines */
    int revision;    /* grows when anything but typing replaces the text */
    bool edited;     /* the text is not what it began as */
    bool contested;  /* the file has changed under those edits */
    bool missing;    /* the file is gone, or is text no more */

    uint64_t base;   /* a hash of the text that it began as */
    uint64_t backed; /* likewise of its backup; zero for none */
    uint64_t stamp;
    bool carriage_returns; /* the file's lines end as on Windows */
} itg_text_draft;

/* If a backup of unsaved text is there, the draft has that. */
bool itg_text_draft_open(itg_text_draft *draft, const char *folder, const char *path, itg_error *error);
void itg_text_draft_free(itg_text_draft *draft);
/* The paths that have a backup. */
itg_file_list itg_text_draft_backups(const char *folder);

/* Call after changing the text. */
void itg_text_draft_typed(itg_text_draft *draft);
/* Follows the file on disk, and brings the backup up to date. False if that cannot be written. */
bool itg_text_draft_poll(itg_text_draft *draft, const char *folder, itg_error *error);

/* Refuses one that is contested, unless told to `overwrite`. */
bool itg_text_draft_save(itg_text_draft *draft, const char *folder, bool overwrite, itg_error *error);
/* Drops the edits, for what the file now holds. */
void itg_text_draft_revert(itg_text_draft *draft, const char *folder);
