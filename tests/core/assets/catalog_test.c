#include "core/assets/catalog.h"

#include "core/assets/plural.h"
#include "core/base/hash.h"
#include "support/test.h"

static const char polish[] =
    "# A comment\n#, fuzzy\nmsgid \"\"\nmsgstr \"\"\n\"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && \"\n"
    "\"n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\\n\"\n\n"
    "msgid \"file\"\nmsgid_plural \"files\"\nmsgstr[0] \"plik\"\nmsgstr[1] \"pliki\"\nmsgstr[2] \"plików\"\n\n"
    "msgctxt \"door\"\nmsgid \"Open\"\nmsgstr \"Otwarte\"\n"
    "#, c-format, fuzzy\nmsgid \"Guess\"\nmsgstr \"?\"\n"
    "#, fuzzy\n#~ msgid \"Old\"\n#~ msgstr \"Stary\"\n\n"
    "msgid \"Op\"\n\"en\"\r\nmsgstr \"\\\"Otw\\303\\xb3rz\\\"\\n\"\r\n"
    "msgid \"Empty\"\nmsgstr \"\"";

static const itg_catalog *parse(itg_store *store, const char *text, itg_error *error) {
    return itg_catalog_from(store, itg_store_put_text(store, text), "pl.po", error);
}

TEST(a_catalog_has_plurals_contexts_and_escapes_but_no_guesses) {
    itg_store *store = itg_store_new();
    itg_error error;
    const itg_catalog *catalog = parse(store, polish, &error);
    assert_ok(catalog, error);

    const char *const forms[] = {[0] = "plików", "plik", "pliki", [5] = "plików", [12] = "plików", [22] = "pliki"};
    for (int n = 0; n < ITG_COUNT(forms); n++)
        if (forms[n])
            assert_string_equal(itg_catalog_look_up(catalog, (itg_phrase){"file", "files"}, n), forms[n]);
    assert_string_equal(itg_catalog_look_up(catalog, (itg_phrase){"Open", .context = "door"}, 1), "Otwarte");
    assert_string_equal(itg_catalog_look_up(catalog, (itg_phrase){"Open"}, 7), "\"Otwórz\"\n");
    assert_null(itg_catalog_look_up(catalog, (itg_phrase){"Guess"}, 1));
    assert_null(itg_catalog_look_up(catalog, (itg_phrase){"Old"}, 1));
    require(!itg_catalog_has(catalog, (itg_phrase){"Empty"}) && !itg_catalog_has(catalog, (itg_phrase){"Open", "s"}));
    itg_store_free(store);
}

TEST(a_declared_legacy_encoding_is_read) {
    itg_store *store = itg_store_new();
    itg_error error;
    const itg_catalog *catalog = parse(store,
                                       "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=KOI8-R\\n\"\n"
                                       "msgid \"Yes\"\nmsgstr \"\xe4\xc1\"\n",
                                       &error);
    assert_ok(catalog, error);
    assert_string_equal(itg_catalog_look_up(catalog, (itg_phrase){"Yes"}, 1), "Да");
    itg_store_free(store);
}

TEST(a_fault_is_named_with_its_line) {
    static const char *const cases[][2] = {
        {"msgid \"a\"\n\nmsgid \"b\"", "line 3: expected msgstr"},
        {"msgid \"a\"\nmsgstr “b”", "line 2: expected text in straight double quotes"},
        {"msgid \"a\"\nmsgstr \"\xe4\"", "not UTF-8"},
        {"msgid \"a\"\nmsgstr \"b\"\nmsgid \"a\"\nmsgstr \"c\"", "\"a\" is translated twice"},
        {"msgid \"a\\q\"", "no escape"},
        {"\n<<<<<<< HEAD", "line 2: this is a conflict from git"},
        {"msgid \"\"\nmsgstr \"Plural-Forms: nplurals=2; plural=n +;\"", "cannot read the formula"},
    };
    itg_store *store = itg_store_new();
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        itg_error error;
        assert_null(parse(store, cases[i][0], &error));
        assert_contains(error.message, "pl.po");
        assert_contains(error.message, cases[i][1]);
    }
    itg_store_free(store);
}

TEST(formulas_bind_as_in_c) {
    static const struct {
        const char *formula;
        uint64_t result;
    } cases[] = {{"n - 2 - 3 * 1", 2}, {"n / 2 % 2", 1},         {"1 || 0 && 0", 1}, {"n > 1 == 1", 1},  {"!n", 0},
                 {"!!n", 1},           {"0 ? 1 : 0 ? 2 : 3", 3}, {"n / 0", 0},       {"(n + 1) * 2", 16}};
    for (int i = 0; i < ITG_COUNT(cases); i++) {
        uint64_t form;
        require(itg_plural_form(cases[i].formula, 7, &form));
        assert_int_equal(form, cases[i].result);
    }

    char deep[4000] = {0};
    memset(deep, '(', sizeof deep - 1);
    require(!itg_plural_form(deep, 1, &(uint64_t){0}));
}

TEST(damaged_files_are_read_or_refused) {
    itg_store *store = itg_store_new();
    int read = 0;
    for (uint64_t seed = 1; seed <= 1000; seed++) {
        char text[sizeof polish];
        memcpy(text, polish, sizeof text);
        text[itg_scramble(seed) % (sizeof text - 1)] = "\"\\\n#;=(x\0"[seed % 9];
        const itg_catalog *catalog = parse(store, text, NULL);
        read += catalog && itg_catalog_look_up(catalog, (itg_phrase){"file", "files"}, seed);
    }
    assert_in_range(read, 100, 900);
    itg_store_free(store);
}
