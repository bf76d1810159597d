/* Taking in a journal that comes from a stranger, as a replay's does. Nothing in it is trusted. */
#pragma once

#include "sim/document/document.h"

/* From now on the Document writes no file: saving fails, and it keeps no recovery data. */
void itg_document_seal(itg_document *document);

/* Both append to the journal, outside undo. After a refusal the Document is fit for no more patches or commands. */
/* Stores a node, or with id 0 the head of its file. NULL removes it. */
bool itg_document_take_patch(itg_document *document, const char *path, itg_id id, json_t *after, itg_error *error);
/* Gives a file that the Document does not edit new bytes; or with NULL, none. */
bool itg_document_take_file(itg_document *document, const char *path, const itg_bytes *bytes, itg_error *error);

/* False for a font, whatever the file is called, since the reader of fonts believes every offset in one. */
bool itg_may_be_foreign(itg_bytes file);
