#include "runtime/app/command.h"

#include "core/base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const char *name, *value;
} given_option;

struct itg_arguments {
    const itg_command *command;
    const char *program;
    const void *context;
    ITG_ARRAY(const char *) operands;
    ITG_ARRAY(given_option) options;
};

static void print_option(const char *name, const char *value, const char *help) {
    char usage[64];
    snprintf(usage, sizeof usage, "%s %s", name, value ? value : "");
    printf("  %-20s %s\n", usage, help);
}

static void print_help(const itg_command *command, const char *program) {
    printf("usage: %s%s%s%s\n\n%s.\n", program, *command->operands ? " " : "", command->operands,
           command->option_count > 0 ? " [OPTION...]" : "", command->summary);
    if (command->details)
        printf("\n%s\n", command->details);

    printf("\nOptions:\n");
    for (int i = 0; i < command->option_count; i++)
        print_option(command->options[i].name, command->options[i].value, command->options[i].help);
    print_option("--help", NULL, "Print this and exit");
}

static bool asks_for_help(int count, char *const *words) {
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++)
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0)
            return true;
    return false;
}

static const itg_option *find_option(const itg_command *command, const char *word, itg_error *error) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);

    itg_suggestion suggestion = {.wanted = name};
    itg_suggest(&suggestion, "--help");
    for (int i = 0; i < command->option_count; i++) {
        if (strcmp(command->options[i].name, name) == 0)
            return &command->options[i];
        itg_suggest(&suggestion, command->options[i].name);
    }
    itg_error_set(error, "there is no option '%s'%s", name, suggestion.hint);
    return NULL;
}

/* `next` is the following word, or NULL. Returns how many words the option takes up, or 0. */
static int take_option(itg_arguments *arguments, const char *word, const char *next, itg_error *error) {
    const itg_option *option = find_option(arguments->command, word, error);
    if (!option)
        return 0;

    const char *equals = strchr(word, '=');
    if (equals && !option->value)
        return itg_fail(error, "%s takes no value", option->name);
    if (equals || !option->value) {
        itg_push(&arguments->options, (given_option){option->name, equals ? equals + 1 : ""});
        return 1;
    }

    if (!next || strncmp(next, "--", 2) == 0)
        return itg_fail(error, "%s needs a value: %s %s", option->name, option->name, option->value);
    itg_push(&arguments->options, (given_option){option->name, next});
    return 2;
}

static bool check_operands(const itg_arguments *arguments, itg_error *error) {
    int index = 0;
    for (const char *name = arguments->command->operands; *name; index++) {
        int length = (int)strcspn(name, " ");
        const char *operand = itg_operand(arguments, index);
        if (operand ? !*operand : *name != '[')
            return itg_fail(error, "%.*s is missing", length, name);
        name += length + (name[length] == ' ');
    }
    if (arguments->operands.count > index)
        return itg_fail(error, "'%s' is one argument too many", arguments->operands.items[index]);
    return true;
}

static bool parse(itg_arguments *arguments, int count, char *const *words, itg_error *error) {
    bool only_operands = false;
    for (int i = 0; i < count;) {
        int taken = 1;
        if (only_operands || words[i][0] != '-')
            itg_push(&arguments->operands, words[i]);
        else if (strcmp(words[i], "--") == 0)
            only_operands = true;
        else
            taken = take_option(arguments, words[i], i + 1 < count ? words[i + 1] : NULL, error);

        if (taken == 0)
            return false;
        i += taken;
    }
    return check_operands(arguments, error);
}

int itg_command_run(const itg_command *command, const char *program, int count, char *const *words,
                    const void *context) {
    if (asks_for_help(count, words)) {
        print_help(command, program);
        return ITG_SUCCESS;
    }

    itg_error error;
    itg_arguments arguments = {.command = command, .program = program, .context = context};
    int status = parse(&arguments, count, words, &error) ? command->run(&arguments) : itg_bad_usage(&arguments, &error);

    itg_array_free(&arguments.operands);
    itg_array_free(&arguments.options);
    return status;
}

const void *itg_command_context(const itg_arguments *arguments) {
    return arguments->context;
}

const char *itg_operand(const itg_arguments *arguments, int index) {
    return index < arguments->operands.count ? arguments->operands.items[index] : NULL;
}

const char *itg_option_value(const itg_arguments *arguments, const char *name) {
    const char *value = NULL;
    itg_each (option, &arguments->options)
        if (strcmp(option->name, name) == 0)
            value = option->value;
    return value;
}

const char *itg_option_at(const itg_arguments *arguments, const char *name, int index) {
    itg_each (option, &arguments->options)
        if (strcmp(option->name, name) == 0 && index-- == 0)
            return option->value;
    return NULL;
}

bool itg_option_whole(const itg_arguments *arguments, const char *name, int64_t least, int64_t most, int64_t *value,
                      itg_error *error) {
    const char *text = itg_option_value(arguments, name);
    if (!text)
        return true;

    char *end;
    errno = 0;
    int64_t whole = strtoll(text, &end, 10);
    if (end == text || *end || errno)
        return itg_fail(error, "%s needs a whole number, not '%s'", name, text);
    if (whole < least)
        return itg_fail(error, "%s must be at least %" PRId64 ", not %s", name, least, text);
    if (whole > most)
        return itg_fail(error, "%s must be at most %" PRId64 ", not %s", name, most, text);

    *value = whole;
    return true;
}

bool itg_option_number(const itg_arguments *arguments, const char *name, double *value, itg_error *error) {
    const char *text = itg_option_value(arguments, name);
    if (!text)
        return true;

    const char *end = itg_parse_number(text, value);
    return (end && !*end) || itg_fail(error, "%s needs a number, not '%s'", name, text);
}

int itg_bad_usage(const itg_arguments *arguments, const itg_error *error) {
    fprintf(stderr, "%s: %s\nTry '%s --help'.\n", arguments->program, error->message, arguments->program);
    return ITG_BAD_USAGE;
}

int itg_bad_content(const itg_error *error) {
    fprintf(stderr, "%s\n", error->message);
    return ITG_BAD_CONTENT;
}
