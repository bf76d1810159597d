/* What every C test includes. TEST(name) { ... } registers a cmocka case, so none can be left off a list.
 * A test file also fails if it leaks. Tests run in the project's root folder. */
#pragma once

#include "core/base/path.h"
#include "integral/error.h"
#include "integral/math.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

void test_register(const char *file, const char *name, CMUnitTestFunction function);

#define TEST(name)                                                                                                     \
    static void name(void **state);                                                                                    \
    __attribute__((constructor)) static void register_##name(void) {                                                   \
        test_register(__FILE__, #name, name);                                                                          \
    }                                                                                                                  \
    static void name(__attribute__((unused)) void **state)

/* Unlike cmocka's own, these tell the static analyser that a failure does not return. */
#define test_fail(...) (print_error(__VA_ARGS__), print_error("\n"), _fail(__FILE__, __LINE__), abort())
#define require(condition) ((condition) ? (void)0 : test_fail("%s is false", #condition))
/* For a call that fills in `error` when it fails. */
#define assert_ok(call, error) ((call) ? (void)0 : test_fail("%s failed: %s", #call, (error).message))

#define assert_near(value, expected, tolerance) test_near(value, expected, tolerance, __FILE__, __LINE__)
#define assert_vec3_near(value, expected, tolerance) test_vec3_near(value, expected, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) test_contains(text, part, __FILE__, __LINE__)

void test_near(double value, double expected, double tolerance, const char *file, int line);
void test_vec3_near(itg_vec3 value, itg_vec3 expected, double tolerance, const char *file, int line);
void test_contains(const char *text, const char *part, const char *file, int line);

/* A new empty folder, removed when the tests end. */
itg_path test_folder(void);
/* Writes a text file, making its folders. Returns its whole path. */
itg_path test_write(const char *folder, const char *name, const char *text);

/* The path of a file in ../shared/corpus. Without the corpus, the test is skipped and says so. */
itg_path test_corpus(const char *name);

/* Makes the nth write, sync or rename from now fail as on a full disk; with `for_good`, every later one too, which
 * leaves the disk as a crash would. Zero lets them all work. */
void test_fail_disk(int nth, bool for_good);
/* Whether that failure has happened. */
bool test_disk_failed(void);
