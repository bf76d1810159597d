#include "main/cli/test_junit.h"

#include "core/base/file.h"
#include "core/base/text.h"

/* XML has no way at all to write most control codes. */
static void append_escaped(itg_buffer *xml, const char *text) {
    while (*text) {
        uint32_t letter = itg_next_code_point(&text);
        bool allowed = (letter >= ' ' || letter == '\n' || letter == '\t') && (letter & 0xfffe) != 0xfffe;
        if (allowed && letter < 0x80 && strchr("<>&\"\n\t", (int)letter))
            itg_append_format(xml, "&#%u;", (unsigned)letter);
        else
            itg_append_code_point(xml, allowed ? letter : 0xfffd);
    }
}

static void append_attribute(itg_buffer *xml, const char *name, const char *value) {
    itg_append_format(xml, " %s=\"", name);
    append_escaped(xml, value);
    itg_append_text(xml, "\"");
}

static void append_time(itg_buffer *xml, double seconds) {
    long milliseconds = (long)(seconds * 1000);
    itg_append_format(xml, " time=\"%ld.%03ld\"", milliseconds / 1000, milliseconds % 1000);
}

static void append_case(itg_buffer *xml, const char *suite, const itg_test_result *result) {
    itg_append_text(xml, "    <testcase");
    append_attribute(xml, "classname", suite);
    append_attribute(xml, "name", result->name.text);
    append_time(xml, result->seconds);
    if (result->passed) {
        itg_append_text(xml, "/>\n");
        return;
    }
    itg_append_text(xml, ">\n      <failure");
    append_attribute(xml, "message", result->error.message);
    itg_append_text(xml, ">");
    append_escaped(xml, result->error.message);
    itg_append_text(xml, "</failure>\n    </testcase>\n");
}

bool itg_write_junit(const char *path, const char *suite, const itg_test_results *results, itg_error *error) {
    int failures = 0;
    double seconds = 0;
    itg_each (result, results) {
        failures += !result->passed;
        seconds += result->seconds;
    }

    itg_buffer xml = {0};
    itg_append_text(&xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite");
    append_attribute(&xml, "name", suite);
    itg_append_format(&xml, " tests=\"%d\" failures=\"%d\" errors=\"0\"", results->count, failures);
    append_time(&xml, seconds);
    itg_append_text(&xml, ">\n");
    itg_each (result, results)
        append_case(&xml, suite, result);
    itg_append_text(&xml, "  </testsuite>\n</testsuites>\n");

    bool written =
        itg_folder_make(itg_path_folder(path).text, error) && itg_file_write(path, xml.items, (size_t)xml.count, error);
    itg_array_free(&xml);
    return written;
}
