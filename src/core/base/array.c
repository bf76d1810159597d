#include "core/base/array.h"

#include <limits.h>
#include <stdalign.h>

void *itg_grow(itg_owner owner, void *items, int *capacity, int wanted, size_t stride) {
    int doubled = *capacity < 4 ? 8 : *capacity > INT_MAX / 2 ? INT_MAX : *capacity * 2;
    *capacity = wanted > doubled ? wanted : doubled;
    return itg_resize_for(owner, items, (size_t)*capacity * stride);
}

/* A merge sort. Runs that fit its scratch space merge through it; longer ones are first split by rotation. */
typedef struct {
    alignas(16) char scratch[16384];
    size_t stride;
    int (*compare)(const void *a, const void *b);
} sorter;

static void swap_blocks(sorter *s, char *a, char *b, size_t size) {
    for (size_t done = 0; done < size; done += sizeof s->scratch) {
        size_t part = size - done < sizeof s->scratch ? size - done : sizeof s->scratch;
        memcpy(s->scratch, a + done, part);
        memcpy(a + done, b + done, part);
        memcpy(b + done, s->scratch, part);
    }
}

/* Exchanges the `left` bytes at `start` with the `right` bytes after them. */
static void rotate(sorter *s, char *start, size_t left, size_t right) {
    while (left > 0 && right > 0) {
        if (left <= right) {
            swap_blocks(s, start, start + left, left);
            start += left;
            right -= left;
        } else {
            swap_blocks(s, start + left - right, start + left, right);
            left -= right;
        }
    }
}

/* How many items compare below `limit` against the key: 0 counts the smaller ones, 1 the equal ones too. */
static size_t count_before(const sorter *s, const char *items, size_t count, const char *key, int limit) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (s->compare(items + middle * s->stride, key) < limit)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static void merge_through_scratch(sorter *s, char *out, size_t left, size_t right) {
    const char *a = memcpy(s->scratch, out, left * s->stride), *a_end = a + left * s->stride;
    const char *b = out + left * s->stride, *b_end = b + right * s->stride;
    for (; a < a_end && b < b_end; out += s->stride) {
        const char **from = s->compare(b, a) < 0 ? &b : &a;
        memcpy(out, *from, s->stride);
        *from += s->stride;
    }
    memcpy(out, a, (size_t)(a_end - a));
}

static void merge(sorter *s, char *start, size_t left, size_t right) {
    char *middle = start + left * s->stride;
    if (left == 0 || right == 0 || s->compare(middle - s->stride, middle) <= 0)
        return;
    if (left * s->stride <= sizeof s->scratch) {
        merge_through_scratch(s, start, left, right);
        return;
    }

    size_t of_left = left / 2, of_right = (right + 1) / 2;
    if (left > right)
        of_right = count_before(s, middle, right, start + of_left * s->stride, 0);
    else
        of_left = count_before(s, start, left, middle + (of_right - 1) * s->stride, 1);
    rotate(s, start + of_left * s->stride, (left - of_left) * s->stride, of_right * s->stride);
    merge(s, start, of_left, of_right);
    merge(s, start + (of_left + of_right) * s->stride, left - of_left, right - of_right);
}

static void sort(sorter *s, char *items, size_t count) {
    if (count < 2)
        return;
    size_t half = count / 2;
    sort(s, items, half);
    sort(s, items + half * s->stride, count - half);
    merge(s, items, half, count - half);
}

void itg_sort(void *items, int count, size_t stride, int (*compare)(const void *a, const void *b)) {
    sorter s;
    assert(stride > 0 && stride <= sizeof s.scratch);
    s.stride = stride;
    s.compare = compare;
    sort(&s, items, (size_t)count);
}
