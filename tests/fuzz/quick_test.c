#include "fuzz/fuzz.h"

#include "support/test.h"

enum { MUTANTS = 80 };

static void shake(const fuzz_target *target) {
    itg_path folder = test_folder();
    fuzz_inputs seeds = {0};
    fuzz_furnish(folder.text);
    target->seed(folder.text, &seeds);
    if (!target->run(folder.text, fuzz_bytes(&seeds.items[0])))
        test_fail("%s refuses its own seed", target->name);

    int refused = 0;
    for (int i = 0; i < MUTANTS; i++) {
        itg_buffer mutant = {0};
        itg_append(&mutant, seeds.items[i % seeds.count].items, (size_t)seeds.items[i % seeds.count].count);
        fuzz_mutate(&mutant, (uint64_t)i);
        refused += !target->run(folder.text, fuzz_bytes(&mutant));
        itg_array_free(&mutant);
    }
    if (refused == 0)
        test_fail("%s refused no mutant", target->name);
    fuzz_inputs_free(&seeds);
}

TEST(every_parser_takes_its_seed_and_survives_mutants_of_it) {
    for (const fuzz_target *const *target = fuzz_targets; *target; target++)
        shake(*target);
}

/* Each file of findings/ once broke the target that its name begins with. */
TEST(what_fuzzing_has_found_stays_mended) {
    itg_file_list names = itg_folder_list("tests/fuzz/findings");
    int tried = 0;
    for (const fuzz_target *const *target = fuzz_targets; *target; target++) {
        itg_path folder = test_folder();
        fuzz_inputs inputs = {0};
        fuzz_furnish(folder.text);
        (*target)->seed(folder.text, &inputs);
        itg_each (name, &names) {
            if (strcspn(*name, "-") == strlen((*target)->name) && strstr(*name, (*target)->name) == *name) {
                fuzz_add_file(&inputs, "tests/fuzz/findings", *name);
                (*target)->run(folder.text, fuzz_bytes(&itg_last(&inputs)));
                tried++;
            }
        }
        fuzz_inputs_free(&inputs);
    }
    assert_int_equal(tried, names.count);
    itg_file_list_free(&names);
}
