/* Merging for git. Its own merge works by lines, so two new nodes whose ids sort next to each other would conflict. */
#include "sim/document/merge.h"
#include "core/base/process.h"
#include "main/cli/commands.h"
#include "sim/document/files.h"

enum { BASE, OURS, THEIRS, SIDES };

static bool read_side(const char *path, json_t **file, itg_error *error) {
    itg_buffer bytes = {0};
    *file = itg_file_read(path, &bytes, error)
                ? itg_json_parse_format(path, bytes.items, (size_t)bytes.count, ITG_NODES_FORMAT, error)
                : NULL;
    itg_array_free(&bytes);
    return *file && (json_is_object(json_object_get(*file, "nodes")) ||
                     itg_fail(error, "%s: nodes: this is no sector or prefab", path));
}

static bool write_merged(const char *path, json_t *const sides[SIDES], int winner, int *conflicts, itg_error *error) {
    json_t *merged = itg_merge(sides[BASE], sides[winner], sides[OURS + THEIRS - winner], conflicts);
    itg_buffer text = {0};
    itg_print_nodes(&text, merged);
    bool ok = itg_file_write(path, text.items, (size_t)text.count, error);
    itg_array_free(&text);
    json_decref(merged);
    return ok;
}

static int run(const itg_arguments *arguments) {
    itg_error error;
    json_t *sides[SIDES] = {0};
    bool ok = true;
    for (int side = 0; ok && side < SIDES; side++)
        ok = read_side(itg_operand(arguments, side), &sides[side], &error);

    int conflicts = 0;
    ok = ok && write_merged(itg_operand(arguments, OURS), sides, OURS, &conflicts, &error);
    if (ok && conflicts > 0)
        ok = write_merged(itg_operand(arguments, THEIRS), sides, THEIRS, &(int){0}, &error) &&
             itg_fail(&error, "both sides changed the same value, in %d place%s", conflicts, conflicts == 1 ? "" : "s");

    for (int side = 0; side < SIDES; side++)
        json_decref(sides[side]);
    return ok ? ITG_SUCCESS : itg_bad_content(&error);
}

const itg_command itg_merge_command = {
    .name = "merge",
    .operands = "BASE OURS THEIRS",
    .summary = "Join two people's edits to a sector or prefab",
    .details =
        "Git calls this for the files that a game's .gitattributes marks with merge=integral. The result replaces\n"
        "OURS. Where both changed the same value, THEIRS is rewritten too, so that the two differ only there,\n"
        "and the exit status is 1.",
    .run = run,
};

static bool asks_for_driver(const char *folder) {
    itg_buffer attributes = {0};
    bool asks = itg_file_read(itg_path_join(folder, ".gitattributes").text, &attributes, NULL) &&
                strstr(attributes.items, "merge=integral");
    itg_array_free(&attributes);
    return asks;
}

void itg_introduce_to_git(const char *folder) {
    static const char key[] = "merge.integral.driver";
    itg_path program = itg_own_program();
    if (!folder || !asks_for_driver(folder) || !program.text[0] || strpbrk(program.text, "'%") ||
        itg_run_program((const char *[]){"git", "-C", folder, "config", "--get", key, NULL}) != 1)
        return;

    /* Whatever is left, or everything if this program has gone, gets git's own merge and its markers. */
    itg_buffer driver = {0};
    itg_append_format(&driver, "'%s' merge %%O %%A %%B || git merge-file -L ours -L base -L theirs %%A %%O %%B",
                      program.text);
    if (itg_run_program((const char *[]){"git", "-C", folder, "config", "--local", key, driver.items, NULL}) == 0)
        fprintf(stderr, "Set %s in the repository, as .gitattributes asks, so that git merges levels node by node.\n",
                key);
    itg_array_free(&driver);
}
