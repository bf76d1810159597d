#include "core/base/process.h"
#include "core/base/text.h"
#include "main/cli/commands.h"
#include "runtime/app/launch.h"

const itg_command *const itg_commands[] = {
    &itg_new_command,    &itg_run_command,    &itg_script_command,  &itg_check_command,    &itg_test_command,
    &itg_routes_command, &itg_import_command, &itg_inspect_command, &itg_render_command,   &itg_strings_command,
    &itg_export_command, &itg_copy_command,   &itg_merge_command,   &itg_describe_command, NULL,
};

static void print_usage(FILE *out) {
    fprintf(out, "usage: integral COMMAND [ARGUMENT...]\n\nCommands:\n");
    for (int i = 0; itg_commands[i]; i++) {
        char usage[64];
        snprintf(usage, sizeof usage, "%s %s", itg_commands[i]->name, itg_commands[i]->operands);
        fprintf(out, "  %-23s %s\n", usage, itg_commands[i]->summary);
    }
    fprintf(out, "\n'integral COMMAND --help' tells more, and 'integral --version' prints the version.\n");
}

static int dispatch(const char *name, int count, char *const *words) {
    itg_suggestion suggestion = {.wanted = name};
    for (int i = 0; itg_commands[i]; i++) {
        if (strcmp(itg_commands[i]->name, name) == 0) {
            char program[64];
            snprintf(program, sizeof program, "integral %s", name);
            return itg_command_run(itg_commands[i], program, count, words, NULL);
        }
        itg_suggest(&suggestion, itg_commands[i]->name);
    }

    itg_suggest(&suggestion, "--help");
    itg_suggest(&suggestion, "--version");
    fprintf(stderr, "integral: there is no command '%s'%s\nTry 'integral --help'.\n", name, suggestion.hint);
    return ITG_BAD_USAGE;
}

static int help(const char *command) {
    if (command)
        return dispatch(command, 1, (char *[]){"--help"});

    print_usage(stdout);
    return ITG_SUCCESS;
}

static int run(int count, char *const *words) {
    if (count < 1) {
        print_usage(stderr);
        return ITG_BAD_USAGE;
    }
    if (strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0 || strcmp(words[0], "help") == 0)
        return help(words[1]);
    if (strcmp(words[0], "--version") == 0) {
        puts("integral " ITG_VERSION);
        return ITG_SUCCESS;
    }
    return dispatch(words[0], count - 1, words + 1);
}

int main(int argument_count, char **arguments) {
    itg_begin_program(&argument_count, &arguments);
    return itg_end_program(run(argument_count - 1, arguments + 1));
}
