/* Runs through a world of 20 sectors and one of 2,000, each of 500 nodes and 10 scripted actors. The sectors lie in two
 * rows and the player runs between them, so each crossing brings in two. A frame is the tick and the Document's
 * following of it, in processor time; drawing is left out. */
#include "bench.h"

#include "core/base/hash.h"
#include "sim/document/files.h"

#include <stdlib.h>
#include <time.h>

enum { FEW = 20, MANY = 2000, NODES = 500, ACTORS = 10, WIDTH = 64, HEIGHT = 40, SPEED = 30, TICKS = 7680 };

static const char runner_script[] = "local runner = { props = { speed = 0.0, from = 0.0, to = 0.0 } }\n"
                                    "function runner:update(dt)\n"
                                    "    local at = self.node.position\n"
                                    "    if at.x > self.to then self.speed = -math.abs(self.speed) end\n"
                                    "    if at.x < self.from then self.speed = math.abs(self.speed) end\n"
                                    "    self.node.position = { at.x + self.speed * dt, at.y }\n"
                                    "end\n"
                                    "return runner\n";

static void append_runner(itg_buffer *text, double speed, double from, double to) {
    itg_append_format(text,
                      "\"script\": {\"file\": \"runner.lua\", \"props\": {\"speed\": %g, \"from\": %g, \"to\": %g}}",
                      speed, from, to);
}

/* Brushes, sprites and colliders, in equal numbers. */
static void append_node(itg_buffer *text, int sector, int index) {
    itg_random random = {(uint64_t)sector * 1000 + (uint64_t)index};
    int x = sector / 2 * WIDTH + 4 + itg_random_below(&random, WIDTH - 8);
    int y = sector % 2 * HEIGHT + 2 + itg_random_below(&random, HEIGHT - 4);
    itg_append_format(text, "%s\n\"%s\": {\"name\": \"node %d\", \"order\": %d, \"position\": [%d, %d], ",
                      index > 0 ? "," : "", itg_id_print(itg_random_bits(&random)).text, index, index, x, y);
    if (index >= NODES) {
        itg_append_text(text, "\"entity\": {}, \"sphere_collider\": {}, ");
        append_runner(text, 2, x - 2, x + 2);
    } else if (index % 3 == 0) {
        itg_append_format(text, "\"brush\": {\"points\": [[0, 0], [2, 0], [2, %.4f], [0, 1]]}",
                          0.5 + itg_random_unit(&random));
    } else {
        itg_append_text(text, index % 3 == 1 ? "\"sprite\": {\"tint\": [0.25, 0.5, 0.75]}"
                                             : "\"box_collider\": {\"size\": [1.5, 1, 1]}");
    }
    itg_append_text(text, "}");
}

/* Empties `text`. It is not synced, which for so many files would take minutes. */
static bool write_file(const char *folder, const char *name, itg_buffer *text, itg_error *error) {
    itg_path path = itg_path_join(folder, name);
    bool ok = itg_folder_make(itg_path_folder(path.text).text, error) &&
              itg_file_append(path.text, text->items, (size_t)text->count, error);
    text->count = 0;
    return ok;
}

static bool write_sector(const char *folder, int sector, itg_buffer *text, itg_error *error) {
    char name[16];
    snprintf(name, sizeof name, "s%d", sector);
    itg_append_text(text, "{\"format\": 1, \"nodes\": {");
    for (int i = 0; i < NODES + ACTORS; i++)
        append_node(text, sector, i);
    itg_append_text(text, "}}\n");
    return write_file(folder, itg_sector_path(ITG_FIRST_LEVEL, name).text, text, error);
}

static bool write_world(const char *folder, int sectors, itg_error *error) {
    itg_buffer text = {0};
    itg_append_text(&text, "{\"format\": 1}");
    bool ok = write_file(folder, ITG_SETTINGS_FILE, &text, error);
    itg_append_text(&text, runner_script);
    ok = ok && write_file(folder, "runner.lua", &text, error);

    itg_append_format(
        &text, "{\"format\": 1, \"nodes\": {\"0000000000000001\": {\"name\": \"player\", \"position\": [%d, %d], ",
        WIDTH / 2, HEIGHT - 1);
    append_runner(&text, SPEED, WIDTH / 2.0, WIDTH * (sectors - 1) / 2.0);
    itg_append_text(&text, "}}}");
    ok = ok && write_file(folder, itg_sector_path(ITG_FIRST_LEVEL, "common").text, &text, error);

    itg_append_text(&text, "{\"format\": 1, \"zones\": {\"main\": {\"sectors\": {\"common\": {}");
    for (int i = 0; i < sectors; i++)
        itg_append_format(&text, ",\n\"s%d\": {\"position\": [%d, %d], \"size\": [%d, %d]}", i, i / 2 * WIDTH,
                          i % 2 * HEIGHT, WIDTH, HEIGHT);
    itg_append_text(&text, "}}}}");
    ok = ok && write_file(folder, itg_level_path(ITG_FIRST_LEVEL).text, &text, error);

    for (int i = 0; ok && i < sectors; i++)
        ok = write_sector(folder, i, &text, error);
    itg_array_free(&text);
    return ok;
}

typedef struct {
    double mean_ms, added_ms, megabytes; /* `added_ms` is the worst frame less the median one */
} outcome;

static double processor_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

static int compare_times(const void *a, const void *b) {
    return ITG_COMPARE(*(const double *)a, *(const double *)b);
}

/* Keeps in `frames` the least time that each has taken. */
static bool run_once(const char *folder, double *frames, outcome *result, itg_error *error) {
    itg_engine *engine =
        itg_engine_open((itg_engine_def){.folder = folder, .registry = itg_standard_registry()}, error);
    bool ok = engine && itg_game_tick(engine->game, NULL, error);
    for (int tick = 0; ok && tick < TICKS; tick++) {
        double start = processor_ms();
        ok = itg_game_tick(engine->game, NULL, error);
        itg_engine_sync(engine);
        double taken = processor_ms() - start;
        frames[tick] = frames[tick] > 0 ? fmin(frames[tick], taken) : taken;
        result->megabytes = fmax(result->megabytes, (double)itg_memory_total().bytes / (1 << 20));
    }
    if (engine)
        itg_engine_close(engine);
    return ok;
}

/* Runs repeat exactly, so the best of three for each frame sheds the noise of the machine and none of the work. */
static bool measure(const char *parent, int sectors, outcome *result, itg_error *error) {
    itg_path folder = itg_path_join(parent, sectors == FEW ? "few" : "many");
    double *frames = itg_new_array(double, TICKS);
    bool ok = write_world(folder.text, sectors, error);
    for (int run = 0; ok && run < 3; run++)
        ok = run_once(folder.text, frames, result, error);

    for (int tick = 0; tick < TICKS; tick++)
        result->mean_ms += frames[tick] / TICKS;
    itg_sort(frames, TICKS, sizeof *frames, compare_times);
    result->added_ms = frames[TICKS - 1] - frames[TICKS / 2];
    itg_free(frames);
    return ok;
}

bool bench_streaming(itg_error *error) {
    const char *temporary = getenv("TMPDIR");
    itg_path folder = itg_path_join(temporary ? temporary : "/tmp", "integral-streaming-XXXXXX");
    if (!mkdtemp(folder.text))
        return itg_fail(error, "%s: cannot make the folder", folder.text);

    outcome few = {0}, many = {0};
    bool ok = measure(folder.text, FEW, &few, error) && measure(folder.text, MANY, &many, error);
    if (ok)
        printf("{\"workload\":\"streaming\",\"peer\":\"%s\",\"ms\":%.3f,\"ms_of_20\":%.3f,\"megabytes\":%.1f,"
               "\"megabytes_of_20\":%.1f,\"crossing_ms\":%.2f,\"crossing_ms_of_20\":%.2f}\n",
               BENCH_PEER, many.mean_ms, few.mean_ms, many.megabytes, few.megabytes, many.added_ms, few.added_ms);
    itg_file_remove(folder.text, NULL);
    return ok;
}
