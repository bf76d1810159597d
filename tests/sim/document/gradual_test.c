#include "sim/document/gradual.h"

#include "support/test.h"

/* NULL where it gives up. */
static json_t *read_gradually(const char *text, int steps) {
    itg_gradual reading = {0};
    for (int i = 1; i <= steps; i++)
        json_decref(itg_gradual_read(&reading, (itg_bytes){text, strlen(text)}, (float)i / (float)steps));
    if (itg_gradual_done(&reading))
        return reading.file;
    json_decref(reading.file);
    return NULL;
}

TEST(it_gives_what_parsing_the_whole_gives_or_gives_up) {
    char text[] = "{\"format\": 1, \"x\": {\"nodes\": {}}, \"nodes\": {\"a\": {\"name\": \"},\\\"{\"},\n"
                  " \"b\": {\"p\": [1, [2]]}, \"c\": {}}, \"y\": 2}";
    json_t *intact = read_gradually(text, 5);
    assert_int_equal(json_object_size(json_object_get(intact, "nodes")), 3);
    json_decref(intact);

    for (size_t at = 0; at < strlen(text); at++) {
        for (const char *letter = "{}[],\"\\ a"; *letter; letter++) {
            char original = text[at];
            text[at] = *letter;
            json_t *whole = itg_json_parse("", text, strlen(text), NULL),
                   *gradual = read_gradually(text, 1 + (int)at % 9);
            require(!gradual || itg_json_equal(gradual, whole));
            json_decref(whole);
            json_decref(gradual);
            text[at] = original;
        }
    }
}
