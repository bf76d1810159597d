/* Saves several files of a game as a whole: after a failure or a crash, the folder opens all old or all new.
 *
 * The new files wait in .integral/saving/. Writing a list of them there is the moment of commitment; they are then
 * renamed into place, by this process or by the next one to call itg_transaction_recover. */
#pragma once

#include "core/base/buffer.h"

typedef struct {
    char *path; /* relative to the folder */
    itg_buffer bytes;
    bool removed;
} itg_staged_file;

/* A zeroed one is empty. Nothing touches the disk before the commit. */
typedef ITG_ARRAY(itg_staged_file) itg_transaction;

/* Copies the bytes. The last word on a path stands. */
void itg_transaction_write(itg_transaction *transaction, const char *path, const void *bytes, size_t size);
void itg_transaction_remove(itg_transaction *transaction, const char *path);

/* Leaves alone the files that already hold the right bytes. */
bool itg_transaction_commit(const itg_transaction *transaction, const char *folder, itg_error *error);
/* The same, but if it fails once committed, it puts the old files back rather than leave the rest to a recovery. */
bool itg_transaction_commit_or_undo(const itg_transaction *transaction, const char *folder, itg_error *error);
void itg_transaction_free(itg_transaction *transaction);

/* Finishes a save that was committed but cut short. Call it before reading the folder. */
bool itg_transaction_recover(const char *folder, itg_error *error);
