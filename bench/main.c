/* build/bench WORKLOAD */
#include "bench.h"

#include "core/base/jobs.h"
#include "core/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { FAILED = 1, MISUSED = 2 };

static const struct {
    const char *name, *summary;
    bool (*run)(itg_error *error);
} workloads[] = {
    {"broadphase", "Finds the overlapping pairs among 10,000 moving shapes", bench_broadphase},
    {"raycast", "Casts 200,000 rays at a mesh of 100,000 triangles", bench_raycast},
    {"narrowphase", "Collides a box with 50,000 boxes and 50,000 capsules", bench_narrowphase},
    {"pile", "Drops 2,000 crates into a bin", bench_pile},
    {"models", "Draws 10,000 static models, each with its own mesh", bench_models},
    {"skinning", "Poses and skins 200 characters of 20 bones and 500 vertices", bench_skinning},
    {"tree", "Turns 100,000 nodes and reads where they are, from Lua and from C", bench_tree},
    {"sprites", "Moves 20,000 sprites from Lua, and draws them", bench_sprites},
    {"startup", "Launches the player, as far as its first frame", bench_startup},
    {"level", "Opens and saves a level of 100,000 nodes", bench_level},
    {"streaming", "Runs through a world of 2,000 sectors, and one of 20", bench_streaming},
    {"replay", "Records ten minutes of games/ember, and seeks about in them", bench_replay},
    {"handles", "Hovers and drags in the editor with 100,000 vertex handles in view", bench_handles},
    {"paths", "Finds 200 paths for a walker among 400 rooms", bench_paths},
    {"trail", "Traces three seconds of ember again after each move of a ledge", bench_trail},
    {"voices", "Mixes 64 moving voices with reverb", bench_voices},
    {"rollback", "Goes back 8 ticks of ember in every frame, and counts the traffic of network play", bench_rollback},
    {"soak", "Plays a million random ticks of ember, or of GAME, and watches its memory", bench_soak},
    {"frames", "Plays the opening of ember, or of GAME, in a window of 1280x720", bench_frames},
    {"lights", "Draws 64 moving, shadowed lights among 2,000 casting edges on 5 layers", bench_lights},
};

static void print_usage(FILE *out) {
    fputs("usage: [SCALE=N] [THREADS=N] bench WORKLOAD | --list | --help\n\n"
          "Runs a workload of bench/peers/README.md and prints its result as a line of JSON.\n"
          "SCALE, a whole number from 1 to 100, multiplies its size. THREADS is 1 unless it is set.\n\n",
          out);
    for (int i = 0; i < ITG_COUNT(workloads); i++)
        fprintf(out, "  %-12s %s\n", workloads[i].name, workloads[i].summary);
}

/* 1 if the variable is not set, and 0 unless it is a whole number from 1 to `most`. */
static int setting(const char *variable, int most) {
    const char *text = getenv(variable);
    if (!text)
        return 1;

    char *end;
    long number = strtol(text, &end, 10);
    return *end == '\0' && number >= 1 && number <= most ? (int)number : 0;
}

static itg_jobs *jobs;

itg_engine *bench_open_engine_with(itg_registry *registry, itg_error *error) {
    itg_engine *engine = itg_engine_open((itg_engine_def){.registry = registry}, error);
    if (engine)
        itg_provide(engine->world, ITG_JOBS_SERVICE, jobs);
    return engine;
}

static int run(const char *name) {
    for (int i = 0; i < ITG_COUNT(workloads); i++) {
        if (strcmp(name, workloads[i].name) != 0)
            continue;

        itg_error error;
        if (workloads[i].run(&error))
            return 0;
        fprintf(stderr, "bench: %s: %s\n", name, error.message);
        return FAILED;
    }

    fprintf(stderr, "bench: there is no workload called \"%s\"\n\n", name);
    print_usage(stderr);
    return MISUSED;
}

int main(int argc, char **argv) {
    if (argc != 2 || !setting("SCALE", 100) || !setting("THREADS", ITG_MAX_THREADS)) {
        print_usage(stderr);
        return MISUSED;
    }
    if (strcmp(argv[1], "--help") == 0) {
        print_usage(stdout);
        return 0;
    }
    if (strcmp(argv[1], "--list") == 0) {
        for (int i = 0; i < ITG_COUNT(workloads); i++)
            puts(workloads[i].name);
        return 0;
    }

    jobs = itg_jobs_new(setting("THREADS", ITG_MAX_THREADS));
    int status = run(argv[1]);
    itg_jobs_free(jobs);
    return status;
}
