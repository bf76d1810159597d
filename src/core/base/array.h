/* Growable arrays of any type. A zeroed one is empty. The macros take a pointer to the array and may evaluate it more
 * than once. Growing moves the items. */
#pragma once

#include "core/base/memory.h"

#include <assert.h>
#include <string.h>

#define ITG_ARRAY(type)                                                                                                \
    struct {                                                                                                           \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                                          \
        int count, capacity;                                                                                           \
    }

#define itg_reserve(array, wanted)                                                                                     \
    ((wanted) > (array)->capacity || !(array)->items                                                                   \
         ? (void)((array)->items = (__typeof__((array)->items))itg_grow(ITG_OWNER, (array)->items, &(array)->capacity, \
                                                                        wanted, sizeof *(array)->items))               \
         : (void)0)

#define itg_push(array, ...)                                                                                           \
    do {                                                                                                               \
        itg_reserve(array, (array)->count + 1);                                                                        \
        (array)->items[(array)->count] = (__VA_ARGS__);                                                                \
        (array)->count++;                                                                                              \
    } while (0)

/* Sets the count. Added items are zeroed. */
#define itg_set_count(array, wanted)                                                                                   \
    do {                                                                                                               \
        int count_ = (wanted);                                                                                         \
        itg_reserve(array, count_);                                                                                    \
        if (count_ > (array)->count)                                                                                   \
            memset((array)->items + (array)->count, 0, (size_t)(count_ - (array)->count) * sizeof *(array)->items);    \
        (array)->count = count_;                                                                                       \
    } while (0)

#define itg_insert(array, index, ...)                                                                                  \
    do {                                                                                                               \
        int index_ = (index);                                                                                          \
        itg_reserve(array, (array)->count + 1);                                                                        \
        memmove((array)->items + index_ + 1, (array)->items + index_,                                                  \
                (size_t)((array)->count - index_) * sizeof *(array)->items);                                           \
        (array)->items[index_] = (__VA_ARGS__);                                                                        \
        (array)->count++;                                                                                              \
    } while (0)

/* Keeps the order of the others. */
#define itg_remove(array, index)                                                                                       \
    do {                                                                                                               \
        int index_ = (index);                                                                                          \
        assert(index_ >= 0 && index_ < (array)->count);                                                                \
        (array)->count--;                                                                                              \
        memmove((array)->items + index_, (array)->items + index_ + 1,                                                  \
                (size_t)((array)->count - index_) * sizeof *(array)->items);                                           \
    } while (0)

#define itg_last(array) ((array)->items[(array)->count - 1])
#define itg_array_free(array) (itg_free((array)->items), (void)memset(array, 0, sizeof *(array)))

/* Loops with `item` pointing at each item in turn. The array must not grow meanwhile. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define itg_each(item, array)                                                                                          \
    for (__typeof__((array)->items + 0) item = (array)->items; item && item < (array)->items + (array)->count; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

void *itg_grow(itg_owner owner, void *items, int *capacity, int wanted, size_t stride) __attribute__((returns_nonnull));

/* Stable, so the order is the same on every machine. Allocates nothing. */
void itg_sort(void *items, int count, size_t stride, int (*compare)(const void *a, const void *b));
#define itg_sort_array(array, compare) itg_sort((array)->items, (array)->count, sizeof *(array)->items, compare)

/* -1, 0 or 1, for comparison functions. */
#define ITG_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
