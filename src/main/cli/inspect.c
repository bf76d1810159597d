#include "main/cli/commands.h"
#include "tools/import/import.h"

static int run(const itg_arguments *arguments) {
    itg_error error;
    json_t *facts = itg_inspect(itg_operand(arguments, 0), &error);
    if (!facts)
        return itg_bad_content(&error);

    itg_buffer text = {0};
    itg_json_print_file(&text, facts, 1);
    fputs(text.items, stdout);
    itg_array_free(&text);
    json_decref(facts);
    return ITG_SUCCESS;
}

const itg_command itg_inspect_command = {
    .name = "inspect",
    .operands = "FILE",
    .summary = "Print what the importer reads in a file, as JSON",
    .details =
        "For a map: its layers and tilesets, how many tiles and objects it has, and the size and the origin, in\n"
        "pixels, of the picture that `integral render` draws.",
    .run = run,
};
