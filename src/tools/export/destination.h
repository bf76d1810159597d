/* The folder that an export goes to. Each export leaves there a list of its files, by which the next knows them. */
#pragma once

#include "core/base/transaction.h"

#define ITG_EXPORT_LIST ".export.json"

/* Whether it is new, empty or an earlier export. */
bool itg_destination_usable(const char *folder, itg_error *error);
/* Replaces the earlier export's files with these, all or none, and leaves any others alone. */
bool itg_destination_write(const char *folder, itg_transaction *files, itg_error *error);
