#include "support/test.h"

#include "core/base/hash.h"
#include "core/base/json.h"
#include "core/base/text.h"

static void assert_prints(const char *text, size_t size, int open_depth, const char *expected) {
    itg_error error;
    json_t *value = itg_json_parse("test", text, size, &error);
    assert_ok(value, error);
    itg_buffer out = {0};
    itg_json_print_file(&out, value, open_depth);
    assert_string_equal(out.items, expected);
    itg_array_free(&out);
    json_decref(value);
}

static void assert_refused(const char *text, const char *message) {
    itg_error error;
    assert_null(itg_json_parse_format("a.json", text, strlen(text), 1, &error));
    assert_contains(error.message, message);
}

TEST(rows_get_a_line_each_and_the_rest_stays_compact) {
    const char *text =
        "{\"a\":{\"b\":[1.0,0.1,-2.5e-12],\"t\":\"q\\\"\\n\\t\xc3\xa9\"},\"m\":{\"rows\":[\"1\",\"2\"]}}";
    assert_prints(text, strlen(text), 1,
                  "{\n  \"a\": {\"b\": [1, 0.1, -2.5e-12], \"t\": \"q\\\"\\n\\u0009\xc3\xa9\"},\n"
                  "  \"m\": {\n    \"rows\": [\n      \"1\",\n      \"2\"\n    ]\n  }\n}\n");
}

TEST(marks_and_utf16_read_like_plain_text) {
    assert_prints("\xef\xbb\xbf[1]", 6, 0, "[1]\n");
    assert_prints("\xff\xfe\"\0\xe9\0\x3d\xd8\x00\xde\"\0", 12, 0, "\"\xc3\xa9\xf0\x9f\x98\x80\"\n");
    assert_prints("\0[\0]", 4, 0, "[]\n");
}

TEST(errors_give_file_place_and_cause) {
    assert_refused("{\"format\": 1,\n \"a\": [1,", "a.json:2:9: the file ends too early");
    assert_refused("{\"format\": 1, \"format\": 1}", "duplicate");
    assert_refused("{\"format\": 7}", "format 7, which is newer");
    assert_refused("{\"format\": \"1\"}", "format: expected a whole number from 1, but found text");
    assert_refused("{\"format\": 1.5}", "format: expected a whole number from 1, but found 1.5");
    assert_refused("{\"format\": 7.0}", "format 7, which is newer");
    assert_refused("{\"format\": 1,\n}", "a.json:2:1: JSON allows no comma before '}'");
    assert_refused("{\"format\": 1 // one\n}", "JSON allows no comments");
    assert_refused("{\n<<<<<<< HEAD\n", "a.json:2: the file has conflict markers");
}

TEST(any_float_reads_back_exactly) {
    itg_random random = {5};
    itg_buffer text = {0};
    for (int i = 0; i < 20000; i++) {
        float value = ldexpf(itg_random_range(&random, -1, 1), itg_random_below(&random, 100) - 50);
        double read = 0;
        itg_buffer_truncate(&text, 0);
        itg_append_number(&text, itg_shortest(value));
        require(itg_parse_number(text.items, &read) == text.items + text.count && (float)read == value);
    }
    itg_array_free(&text);
    require(itg_shortest(0.1f) == 0.1 && itg_shortest(1e20f) == 1e20);
}

TEST(the_nearest_name_is_suggested_only_when_it_is_near) {
    itg_suggestion near = {.wanted = "raduis"}, far = {.wanted = "zebra"};
    const char *names[] = {"color", "radius", "radiance"};
    for (int i = 0; i < ITG_COUNT(names); i++) {
        itg_suggest(&near, names[i]);
        itg_suggest(&far, names[i]);
    }
    assert_string_equal(near.hint, "; did you mean 'radius'?");
    assert_string_equal(far.hint, "");
}

TEST(the_sharing_parser_agrees_with_jansson_on_any_text) {
    const char *sample =
        "{\"a\": [1, 2.5, [1, 2.5], [1, 2.5]], \"b\": {\"c\": \"x, \\\"}\", \"d\": {}, \"e\": []},\n \"f\": null }";
    json_t *whole = itg_json_parse_shared(sample, strlen(sample)), *list = json_object_get(whole, "a");
    require(list && json_array_get(list, 2) == json_array_get(list, 3));
    json_decref(whole);

    itg_random random = {6};
    int agreed = 0;
    for (int i = 0; i < 20000; i++) {
        char text[128];
        int length = snprintf(text, sizeof text, "%s", sample);
        for (int change = 0; change <= i % 2; change++)
            text[itg_random_below(&random, length)] = "{}[],:\"\\ 1aef\xff\n"[itg_random_below(&random, 16)];

        json_t *quick = itg_json_parse_shared(text, (size_t)length),
               *slow = json_loadb(text, (size_t)length, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, NULL);
        require(!quick || json_equal(quick, slow));
        agreed += quick != NULL;
        json_decref(quick);
        json_decref(slow);
    }
    require(agreed > 500);
}
