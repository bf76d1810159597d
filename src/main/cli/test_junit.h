/* Tests' results as JUnit XML, which CI servers read. */
#pragma once

#include "core/base/buffer.h"
#include "core/base/path.h"

typedef struct {
    itg_path name;
    double seconds;
    bool passed;
    itg_error error;
} itg_test_result;

typedef ITG_ARRAY(itg_test_result) itg_test_results;

bool itg_write_junit(const char *path, const char *suite, const itg_test_results *results, itg_error *error);
