/* The man page and the shell's completion, written from the table of commands so that they cannot fall behind it. */
#include "main/cli/commands.h"

/* ---- The man page ---- */

static void print_roff(const char *text) {
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == '\n') && strchr(".'", *at))
            fputs("\\&", stdout);
        if (*at == '-' || *at == '\\')
            fputs(*at == '-' ? "\\-" : "\\e", stdout);
        else
            putchar(*at);
    }
}

static void print_section(const itg_command *command) {
    printf(".SS \"integral %s ", command->name);
    print_roff(command->operands);
    puts("\"");
    print_roff(command->summary);
    puts(".");
    if (command->details) {
        print_roff(command->details);
        puts("");
    }

    for (const itg_option *option = command->options; option && option < command->options + command->option_count;
         option++) {
        fputs(".TP\n\\fB", stdout);
        print_roff(option->name);
        fputs(option->value ? " \\fI" : "", stdout);
        print_roff(option->value ? option->value : "");
        puts("\\fR");
        print_roff(option->help);
        puts(".");
    }
}

static void print_man_page(void) {
    puts(".TH INTEGRAL 1 \"\" \"Integral " ITG_VERSION "\"\n"
         ".SH NAME\nintegral \\- make, play, test and export games\n"
         ".SH SYNOPSIS\n.B integral\n.IR COMMAND \" [\" ARGUMENT ...]\n"
         ".SH DESCRIPTION\nIntegral is a game engine whose editor is part of the running game.\n"
         "A game is a folder of levels, Lua scripts, art and sound.\n"
         ".SH COMMANDS");
    for (const itg_command *const *command = itg_commands; *command; command++)
        print_section(*command);
    puts(".SH \"EXIT STATUS\"\n0 for success, 1 for bad content or a failed check, and 2 for a wrong command line.\n"
         ".SH ENVIRONMENT\n.TP\n.B INTEGRAL_PLAYERS\nThe folder of prebuilt players that export copies from.\n"
         ".SH \"SEE ALSO\"\nThe manual, in share/doc/integral.");
}

/* ---- Completion ---- */

/* A value whose name has bars in it, such as "man|bash", is one of those words. */
static void print_choices(const char *name) {
    for (bool listed = strchr(name, '|'); listed && *name; name++)
        putchar(*name == '|' ? ' ' : *name);
}

static void print_cases(const itg_command *command) {
    for (int i = 0; i < command->option_count; i++) {
        if (command->options[i].value) {
            printf("    %s,%s) words='", command->name, command->options[i].name);
            print_choices(command->options[i].value);
            puts("' ;;");
        }
    }

    printf("    %s,*) [[ $word == -* ]] && words='", command->name);
    for (int i = 0; i < command->option_count; i++)
        printf("%s ", command->options[i].name);
    fputs("--help' || words='", stdout);
    print_choices(command->operands);
    puts("' ;;");
}

static void print_completion(void) {
    puts("# Bash completion for integral. Where no word fits, names of files are offered.\n"
         "_integral() {\n"
         "    local word=${COMP_WORDS[COMP_CWORD]} place=${COMP_WORDS[1]},${COMP_WORDS[COMP_CWORD - 1]} words=\n"
         "    ((COMP_CWORD > 1)) || place=help,");
    fputs("    case $place in\n    help,*) words='", stdout);
    for (const itg_command *const *command = itg_commands; *command; command++)
        printf("%s ", (*command)->name);
    puts("--help --version' ;;");
    for (const itg_command *const *command = itg_commands; *command; command++)
        print_cases(*command);
    puts("    esac\n"
         "    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n"
         "}\n"
         "complete -o default -F _integral integral");
}

static int run(const itg_arguments *arguments) {
    const char *form = itg_operand(arguments, 0);
    if (strcmp(form, "man") != 0 && strcmp(form, "bash") != 0) {
        itg_error error;
        itg_error_set(&error, "expected man or bash, not '%s'", form);
        return itg_bad_usage(arguments, &error);
    }

    (*form == 'm' ? print_man_page : print_completion)();
    return ITG_SUCCESS;
}

const itg_command itg_describe_command = {
    .name = "describe",
    .operands = "man|bash",
    .summary = "Print the man page, or Bash's completion of these commands",
    .run = run,
};
