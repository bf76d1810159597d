#include "support/test.h"

#include "core/base/array.h"
#include "core/base/hash.h"
#include "core/base/map.h"

typedef struct {
    int key, arrival;
} item;

static int by_key(const void *a, const void *b) {
    return ITG_COMPARE(((const item *)a)->key, ((const item *)b)->key);
}

TEST(sorting_is_stable_at_every_size) {
    itg_random random = {3};
    for (int count = 0; count < 60000; count = count * 3 + 1) {
        ITG_ARRAY(item) items = {0};
        int64_t sum = 0;
        for (int i = 0; i < count; i++)
            itg_push(&items, (item){itg_random_below(&random, 50), i});
        itg_sort_array(&items, by_key);

        for (int i = 0; i < count; i++) {
            const item *at = &items.items[i];
            require(i == 0 || at[-1].key < at->key || (at[-1].key == at->key && at[-1].arrival < at->arrival));
            sum += at->arrival;
        }
        assert_int_equal(sum, (int64_t)count * (count - 1) / 2);
        itg_array_free(&items);
    }
}

TEST(a_map_agrees_with_a_plain_table) {
    enum { KEYS = 300 };
    int plain[KEYS + 1] = {0};
    itg_map map = {0};
    itg_random random = {4};
    for (int i = 1; i < 20000; i++) {
        int key = 1 + itg_random_below(&random, KEYS);
        assert_int_equal(itg_map_number(&map, key, 0), plain[key]);
        plain[key] = itg_random_below(&random, 2) ? i : 0;
        if (plain[key])
            itg_map_put(&map, key)->number = i;
        else
            itg_map_remove(&map, key);
    }
    itg_map_free(&map);
}

TEST(a_leak_report_names_the_owner) {
    char text[256] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    require(out);
    void *block = itg_alloc_for(ITG_OWNER_PHYSICS, 40);
    assert_int_equal(itg_report_leaks(out), 1);
    itg_free(block);
    assert_int_equal(itg_report_leaks(out), 0);
    fclose(out);
    assert_contains(text, "PHYSICS still holds 40 bytes in 1 blocks");
}
