#include "core/base/text.h"
#include "tools/import/models/obj.h"

#define BLANKS " \t\f\v"
#define LARGEST 1e9

bool itg_obj_open(itg_obj_lines *lines, const char *path, itg_error *error) {
    *lines = (itg_obj_lines){path, .next_line = 1};
    if (!itg_file_read(path, &lines->text, error))
        return false;

    itg_text_to_utf8(&lines->text);
    lines->next = lines->text.count > 0 ? lines->text.items : NULL;
    return strlen(itg_buffer_text(&lines->text)) == (size_t)lines->text.count ||
           itg_fail(error, "%s: this is not a text file", path);
}

/* Ends the line that `next` is in, with those that continue it, and moves on to the one after. */
static char *cut_line(itg_obj_lines *lines) {
    char *start = lines->next;
    lines->line = lines->next_line;
    for (char *part = start;;) {
        char *end = part + strcspn(part, "\r\n"), *last = end;
        char *after = !*end ? NULL : end + (end[0] == '\r' && end[1] == '\n' ? 2 : 1);
        lines->next_line++;
        while (last > part && strchr(BLANKS, last[-1]))
            last--;
        if (!after || last == part || last[-1] != '\\' || start[strspn(start, BLANKS)] == '#') {
            *last = 0;
            lines->next = after;
            return start;
        }
        memset(last - 1, ' ', (size_t)(after - last) + 1);
        part = after;
    }
}

/* A '#' within a word is no comment, as materials are often called "Material_#25". */
static void cut_comment(char *line) {
    for (char *mark = strchr(line, '#'); mark; mark = strchr(mark + 1, '#')) {
        if (mark == line || strchr(BLANKS, mark[-1])) {
            while (mark > line && strchr(BLANKS, mark[-1]))
                mark--;
            *mark = 0;
            return;
        }
    }
}

const char *itg_obj_next(itg_obj_lines *lines) {
    while (lines->next) {
        char *word = cut_line(lines);
        word += strspn(word, BLANKS);
        if (!itg_begins_with(word, "usemtl") && !itg_begins_with(word, "newmtl"))
            cut_comment(word);

        char *end = word + strcspn(word, BLANKS);
        lines->rest = end + strspn(end, BLANKS);
        *end = 0;
        if (*word)
            return word;
    }
    return NULL;
}

int itg_obj_numbers(itg_obj_lines *lines, float *numbers, int most) {
    int count = 0;
    for (; count < most; count++) {
        double value;
        const char *end = itg_parse_number(lines->rest + (*lines->rest == '+'), &value);
        if (!end || (*end && !strchr(BLANKS "#", *end)) || fabs(value) > LARGEST)
            break;
        numbers[count] = (float)value;
        lines->rest = end + strspn(end, BLANKS);
    }
    return count;
}

itg_path itg_obj_word(itg_obj_lines *lines) {
    itg_path word;
    size_t length = strcspn(lines->rest, BLANKS), kept = length < sizeof word.text ? length : sizeof word.text - 1;
    memcpy(word.text, lines->rest, kept);
    word.text[kept] = 0;
    lines->rest += length + strspn(lines->rest + length, BLANKS);
    return word;
}

itg_path itg_obj_locate(const itg_obj_lines *lines, const char *name) {
    itg_path folder = itg_path_folder(lines->path), bare;
    size_t length = strlen(name);
    int quoted = length > 1 && name[0] == '"' && name[length - 1] == '"';
    snprintf(bare.text, sizeof bare.text, "%.*s", (int)length - 2 * quoted, name + quoted);

    itg_path tidy = itg_path_join("", bare.text), path = itg_file_locate(folder.text, tidy.text);
    itg_path beside = itg_file_locate(folder.text, itg_path_name(tidy.text));
    return !itg_is_file(path.text) && itg_is_file(beside.text) ? beside : path;
}
