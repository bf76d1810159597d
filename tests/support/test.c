/* The runner: `unit_tests [FILE [CASE]]` runs the cases whose file and name contain those words. */
#include "support/test.h"

#include "core/base/file.h"

enum { MOST_TESTS = 4096, SKIPPED = 77 };

static struct {
    const char *file;
    struct CMUnitTest test;
} registered[MOST_TESTS];
static int registered_count, skipped_count;
static itg_path scratch;

void test_register(const char *file, const char *name, CMUnitTestFunction function) {
    if (registered_count == MOST_TESTS)
        abort();
    registered[registered_count].file = file;
    registered[registered_count++].test = (struct CMUnitTest){.name = name, .test_func = function};
}

void test_near(double value, double expected, double tolerance, const char *file, int line) {
    if (fabs(value - expected) <= tolerance)
        return;
    print_error("%.9g is not within %g of %.9g\n", value, tolerance, expected);
    _fail(file, line);
}

void test_vec3_near(itg_vec3 value, itg_vec3 expected, double tolerance, const char *file, int line) {
    if (itg_length(itg_sub(value, expected)) <= tolerance)
        return;
    print_error("(%.7g, %.7g, %.7g) is not within %g of (%.7g, %.7g, %.7g)\n", value.x, value.y, value.z, tolerance,
                expected.x, expected.y, expected.z);
    _fail(file, line);
}

void test_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part))
        return;
    print_error("\"%s\" does not contain \"%s\"\n", text ? text : "(null)", part);
    _fail(file, line);
}

itg_path test_folder(void) {
    itg_path folder = itg_path_join(scratch.text, "XXXXXX");
    require(mkdtemp(folder.text));
    return folder;
}

itg_path test_write(const char *folder, const char *name, const char *text) {
    itg_error error;
    itg_path path = itg_path_join(folder, name);
    assert_ok(itg_folder_make(itg_path_folder(path.text).text, &error), error);
    assert_ok(itg_file_write(path.text, text, strlen(text), &error), error);
    return path;
}

itg_path test_corpus(const char *name) {
    if (!itg_is_folder("../shared/corpus")) {
        print_message("skipped: ../shared/corpus is not here\n");
        skipped_count++;
        skip();
    }
    return itg_path_join("../shared/corpus", name);
}

int main(int argc, char **argv) {
    static struct CMUnitTest chosen[MOST_TESTS];
    const char *file = argc > 1 ? argv[1] : "", *name = argc > 2 ? argv[2] : "";
    int count = 0;
    for (int i = 0; i < registered_count; i++)
        if (strstr(registered[i].file, file) && strstr(registered[i].test.name, name))
            chosen[count++] = registered[i].test;

    const char *temporary = getenv("TMPDIR");
    scratch = itg_path_join(temporary ? temporary : "/tmp", "integral-test-XXXXXX");
    if (count == 0 || !mkdtemp(scratch.text)) {
        fprintf(stderr, "%s\n", count == 0 ? "no test matches" : "cannot make a temporary folder");
        return 1;
    }
    /* Preferences and saves must not touch the real user's. */
    setenv("XDG_CONFIG_HOME", scratch.text, 1);
    setenv("XDG_DATA_HOME", scratch.text, 1);

    int failures = _cmocka_run_group_tests(file, chosen, (size_t)count, NULL, NULL);
    itg_file_remove(scratch.text, NULL);
    if (failures > 0 || itg_report_leaks(stderr) > 0)
        return 1;
    return skipped_count == count ? SKIPPED : 0;
}
