#include "core/base/process.h"

#include <stdlib.h>

int itg_run_program(const char *const *arguments) {
    (void)arguments;
    return -1;
}

void itg_begin_program(int *argument_count, char ***arguments) {
    (void)argument_count;
    (void)arguments;
}

void itg_show_unseen_errors(void) {
}

/* packaging/web/page/start.js puts the pack beside this. */
itg_path itg_own_program(void) {
    return (itg_path){"/game/game"};
}

itg_path itg_path_variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? itg_path_join("", value) : (itg_path){""};
}

int itg_core_count(void) {
    return 1;
}
