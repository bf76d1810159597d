#include "support/test.h"
#include "tools/import/regex.h"

TEST(groups_capture_as_in_perl) {
    static const char *const cases[][3] = {
        {"ow-p0*(\\d+)-n0*(\\d+)-o0000\\.tmx", "ow-p0012-n0003-o0000.tmx", "12,3,"},
        {"^(?:map|room)_(?<x>-?\\d{1,3})_([\\-\\d]+)", "room_-4_-17.tmx", "-4,-17,"},
        {"\\D+(\\d)\\W(\\w)", "ab1+c", "1,c,"},
        {"(\\d)\\.tmx", "1xtmx", ""},
        {"(a|ab)(c|bcd)$", "abcd", "a,bcd,"},
        {"^(.*)_([^_.]+)(x)?", "a_b_c.tmx", "a_b,c,,"},
        {"(?:(\\d)-)+(a*)*b", "1-2-aab", "2,,"},
        {"^(a+)+(b)", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", ""},
    };
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        itg_error error;
        itg_regex *regex = itg_regex_new(cases[i][0], &error);
        assert_ok(regex, error);

        itg_bytes captures[ITG_MAX_CAPTURES];
        itg_buffer found = {0};
        bool matches = itg_regex_search(regex, cases[i][1], captures);
        for (int k = 0; matches && k < itg_regex_capture_count(regex); k++)
            itg_append_format(&found, "%.*s,", (int)captures[k].size, (const char *)captures[k].data);
        assert_string_equal(itg_buffer_text(&found), cases[i][2]);
        itg_array_free(&found);
        itg_regex_free(regex);
    }
}

TEST(what_it_cannot_match_faithfully_is_refused) {
    static const char *const patterns[] = {".*?(a)", "(?=a)", "(a)\\1", "(a", "[a", "a\\", "a{", "(a{99}){99}"};
    for (int i = 0; i < ITG_COUNT(patterns); i++)
        assert_null(itg_regex_new(patterns[i], NULL));
}
