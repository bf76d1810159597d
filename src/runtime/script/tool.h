/* Tool code: Lua that drives a game from outside, free of the rules for state. Tests, `integral script` and the
 * editor's console are all this. Call these between ticks. */
#pragma once

#include "sim/game/engine.h"

typedef struct itg_tool itg_tool;

/* What lies above scripts. Zero is a host that cannot draw and empties the outbox itself. */
typedef struct {
    void *context;
    bool (*screenshot)(void *context, const char *path, int width, int height, itg_error *error);
    /* With no game loop to empty the outbox, the tool does: what behaviours print goes here. */
    FILE *game_output;
    /* And each message is shown to this, if it is given. */
    void (*deliver)(void *context, const itg_message *message);
} itg_tool_host;

/* An engine has one tool at a time, which must be freed first. Its globals last from one call to the next. */
itg_tool *itg_tool_new(itg_engine *engine, itg_tool_host host);
void itg_tool_free(itg_tool *tool);

/* `path` is the system's, not the game's. The script's `print` writes to stdout, and it may run as long as it likes. */
bool itg_tool_run_file(itg_tool *tool, const char *path, itg_error *error);

/* The rest are for an editor: they append what the code prints to `output`, and stop an endless loop. */

/* An expression or statements. Its results are printed too. */
bool itg_tool_evaluate(itg_tool *tool, const char *line, itg_buffer *output, itg_error *error);
/* Runs a file for the commands that it registers. */
bool itg_tool_load_commands(itg_tool *tool, const char *path, itg_buffer *output, itg_error *error);

/* Drops them all, so that the files can be run afresh. */
void itg_tool_forget_commands(itg_tool *tool);

/* What itg.edit.command(name, fn) has registered, oldest first. A name is good until it is forgotten. */
int itg_tool_command_count(const itg_tool *tool);
const char *itg_tool_command_name(const itg_tool *tool, int index);
/* Calls the function with a list of the selected live nodes. Its edits are one undo step, taken back if it fails. */
bool itg_tool_run_command(itg_tool *tool, int index, const itg_id *selected, int count, itg_buffer *output,
                          itg_error *error);
