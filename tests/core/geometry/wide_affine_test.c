#include "core/geometry/wide_affine.h"

#include "core/base/hash.h"
#include "support/test.h"

/* Zeros of either sign are as likely as anything. */
static itg_transform random_transform(itg_random *random) {
    float numbers[10];
    for (int i = 0; i < 10; i++)
        numbers[i] = itg_random_range(random, -2, 2) * (float)(itg_random_below(random, 3) > 0);
    itg_transform t;
    memcpy(&t, numbers, sizeof t);
    return t;
}

TEST(lanes_give_the_bits_of_the_plain_functions) {
    itg_random random = {3};
    for (int i = 0; i < 5000; i++) {
        itg_transform first = random_transform(&random), second = random_transform(&random);
        itg_affine a = itg_affine_from(first), b = itg_affine_from(second), both = itg_affine_mul(&a, &b), made;
        itg_wide_affine_store(&made, itg_wide_affine_from(&first));
        assert_memory_equal(&made, &a, sizeof made);
        itg_wide_affine_store(&made, itg_wide_affine_mul(itg_wide_affine_load(&a), itg_wide_affine_from(&second)));
        assert_memory_equal(&made, &both, sizeof made);
    }
}
