/* What libFuzzer calls. FUZZ_TARGET names the target, FUZZ_FOLDER is its own, and its seeds go to FUZZ_CORPUS. With no
 * target, it lists them. */
#include "fuzz/fuzz.h"

#include <stdlib.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
__attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static const fuzz_target *target;
static const char *folder;

int LLVMFuzzerInitialize(__attribute__((unused)) int *count, __attribute__((unused)) char ***arguments) {
    const char *name = getenv("FUZZ_TARGET"), *corpus = getenv("FUZZ_CORPUS");
    folder = getenv("FUZZ_FOLDER");
    for (const fuzz_target *const *each = fuzz_targets; *each; each++) {
        if (!name)
            puts((*each)->name);
        else if (strcmp(name, (*each)->name) == 0)
            target = *each;
    }
    if (!target || !folder || !corpus)
        exit(name ? 2 : 0);

    fuzz_inputs seeds = {0};
    fuzz_furnish(folder);
    target->seed(folder, &seeds);
    for (int i = 0; i < seeds.count; i++) {
        char file[32];
        snprintf(file, sizeof file, "seed-%d", i);
        fuzz_write(corpus, file, fuzz_bytes(&seeds.items[i]));
    }
    fuzz_inputs_free(&seeds);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    target->run(folder, (itg_bytes){data, size});
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    if (seed % 3 == 0)
        return LLVMFuzzerMutate(data, size, room);

    itg_buffer input = {0};
    itg_append(&input, data, size);
    fuzz_mutate(&input, seed);
    size = (size_t)input.count < room ? (size_t)input.count : room;
    memcpy(data, itg_buffer_text(&input), size);
    itg_array_free(&input);
    return size;
}
