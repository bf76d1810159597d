/* Launches the player that lies beside this program on the game in startup/, as peers/run launches the peers. */
#include "window.h"

#include "core/base/process.h"
#include "device/platform/platform.h"
#include "peers/physics/workloads.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LAUNCHES = 8, WARM_UP = 1 };

typedef struct {
    Stopwatch shown, ended, mebibytes;
} launches;

/* Returns the time at which the game said that it had shown a frame, or zero. */
static double listen_to(int descriptor) {
    FILE *output = fdopen(descriptor, "r");
    bool drawn = false;
    double shown = 0;
    for (char line[256]; output && fgets(line, sizeof line, output);) {
        drawn |= strcmp(line, "drawn\n") == 0;
        if (drawn && strcmp(line, "first frame\n") == 0)
            shown = itg_clock();
    }
    if (output)
        fclose(output);
    return shown;
}

static bool launch(const char *player, launches *all, itg_error *error) {
    int ends[2], status = -1;
    if (pipe(ends) != 0)
        return itg_fail(error, "no pipe could be made");

    double start = itg_clock();
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execl(player, player, "bench/startup", (char *)NULL);
        _exit(1);
    }
    close(ends[1]);

    double shown = listen_to(ends[0]);
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0 || shown == 0)
        return itg_fail(error, "%s did not draw a frame of bench/startup and exit cleanly", player);

    all->shown.laps[all->shown.count++] = (shown - start) * 1e3;
    all->ended.laps[all->ended.count++] = (itg_clock() - start) * 1e3;
    all->mebibytes.laps[all->mebibytes.count++] = floor((double)usage.ru_maxrss / 1024);
    return true;
}

bool bench_startup(itg_error *error) {
    bench_line line;
    if (!bench_is_under_xvfb())
        return bench_run_under_xvfb("startup", "", &line, error) && fputs(line.text, stdout) >= 0;

    itg_path player = itg_path_join(itg_path_folder(itg_own_program().text).text, "player");
    launches all = {0};
    for (int i = 0; i < LAUNCHES; i++)
        if (!launch(player.text, &all, error))
            return false;
    printf(
        "{\"workload\":\"startup\",\"peer\":\"%s\",\"ms\":%.0f,\"check\":1,\"exit_ms\":%.0f,\"peak_rss_mib\":%.0f}\n",
        BENCH_PEER, median_ms(all.shown, WARM_UP), median_ms(all.ended, WARM_UP), median_ms(all.mebibytes, WARM_UP));
    return true;
}
