#include "core/base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

int itg_run_program(const char *const *arguments) {
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);

    pid_t process;
    int failure = posix_spawnp(&process, arguments[0], &streams, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&streams);
    if (failure)
        return -1;

    int status;
    while (waitpid(process, &status, 0) < 0)
        if (errno != EINTR)
            return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void itg_begin_program(int *argument_count, char ***arguments) { /* NOLINT(readability-non-const-parameter) */
    (void)argument_count;
    (void)arguments;
}

void itg_show_unseen_errors(void) {
}

itg_path itg_own_program(void) {
    itg_path path = {""};
    return readlink("/proc/self/exe", path.text, sizeof path.text - 1) > 0 ? path : (itg_path){""};
}

itg_path itg_path_variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? itg_path_join("", value) : (itg_path){""};
}

int itg_core_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (int)count : 1;
}
