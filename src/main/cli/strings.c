#include "main/cli/commands.h"
#include "main/cli/phrases.h"
#include "sim/document/files.h"

static void print_quoted(const char *keyword, const char *text) {
    printf("%s \"", keyword);
    for (; *text; text++) {
        if (*text == '"' || *text == '\\' || *text == '\n' || *text == '\t')
            putchar('\\');
        putchar(*text == '\n' ? 'n' : *text == '\t' ? 't' : *text);
    }
    puts("\"");
}

static void print_entry(const itg_found_phrase *phrase) {
    printf(phrase->line > 0 ? "\n#: %s:%d\n" : "\n#: %s\n", phrase->file, phrase->line);
    if (*phrase->context)
        print_quoted("msgctxt", phrase->context);
    print_quoted("msgid", phrase->text);
    if (*phrase->plural)
        print_quoted("msgid_plural", phrase->plural);
    puts(*phrase->plural ? "msgstr[0] \"\"\nmsgstr[1] \"\"" : "msgstr \"\"");
}

static int run(const itg_arguments *arguments) {
    const char *folder = itg_operand(arguments, 0);
    itg_error error;
    if (!itg_prepare_game_folder(folder, &error))
        return itg_bad_content(&error);

    itg_library *library = itg_library_new(folder, NULL);
    itg_phrases phrases = itg_find_phrases(library);
    puts("msgid \"\"\nmsgstr \"\"\n\"Content-Type: text/plain; charset=UTF-8\\n\"\n"
         "\"Plural-Forms: nplurals=2; plural=n != 1;\\n\"");
    itg_each (phrase, &phrases.list)
        print_entry(phrase);

    itg_phrases_free(&phrases);
    itg_library_free(library);
    return ITG_SUCCESS;
}

const itg_command itg_strings_command = {
    .name = "strings",
    .operands = "DIR",
    .summary = "Print a game's words as a PO template, for translators",
    .details = "Save it as translations/LANGUAGE.po and fill it in, or bring an older one up to date with msgmerge.",
    .run = run,
};
