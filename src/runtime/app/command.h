/* Command lines. A command is a table, which gives its parsing, its --help and its complaints. */
#pragma once

#include "core/base/array.h"
#include "integral/error.h"

/* Exit statuses. */
enum { ITG_SUCCESS = 0, ITG_BAD_CONTENT = 1, ITG_BAD_USAGE = 2 };

typedef struct {
    const char *name;  /* "--size" */
    const char *value; /* what its value is called ("WxH"), or NULL if it takes none */
    const char *help;
} itg_option;

typedef struct itg_arguments itg_arguments;

typedef struct {
    const char *name;
    const char *operands; /* "FILE.lua [DIR]": one word each, in brackets if optional */
    const char *summary;  /* one line, with no full stop */
    const char *details;  /* more for --help, or NULL */
    const itg_option *options;
    int option_count;
    int (*run)(const itg_arguments *arguments); /* returns the exit status */
} itg_command;

#define ITG_OPTIONS(table) .options = (table), .option_count = ITG_COUNT(table)

/* Parses the words that follow the command's name, and runs it, prints its help or says what is wrong. Options go
 * anywhere, as "--name VALUE" or "--name=VALUE", until "--". `program` is the whole name for messages: "integral run".
 * `context` is for the command's own use. Returns the exit status. */
int itg_command_run(const itg_command *command, const char *program, int count, char *const *words,
                    const void *context);

const void *itg_command_context(const itg_arguments *arguments);
/* NULL for an optional one that was left out. */
const char *itg_operand(const itg_arguments *arguments, int index);
/* The last value given, "" for an option that takes none, or NULL if it was not given. */
const char *itg_option_value(const itg_arguments *arguments, const char *name);
/* For an option that may be repeated: its values in order, then NULL. */
const char *itg_option_at(const itg_arguments *arguments, const char *name, int index);

/* Each leaves `value` alone if the option was not given. A bad value is false, with an error for itg_bad_usage. */
bool itg_option_whole(const itg_arguments *arguments, const char *name, int64_t least, int64_t most, int64_t *value,
                      itg_error *error);
bool itg_option_number(const itg_arguments *arguments, const char *name, double *value, itg_error *error);

/* Both print the error to stderr and return their exit status. */
int itg_bad_usage(const itg_arguments *arguments, const itg_error *error);
int itg_bad_content(const itg_error *error);
