/* A row of sectors s0, s1, ..., each 100 m wide with a floor at y = 0, for the tests of this folder. */
#pragma once

#include "sim/places/places.h"
#include "support/engine.h"

#include <stdio.h>

enum { HERO = 0xa, CAMERA = 0xb, FLOOR = 0x100, SECTORS = 8 };

/* `nodes` adds to the floor, and is empty or begins with a comma. */
static inline void write_sector(const char *folder, int index, const char *nodes) {
    char path[64];
    snprintf(path, sizeof path, "levels/main/sectors/s%d.json", index);
    json_t *file = test_json("{'format': 1, 'nodes': {'%016x': {'name': 'floor %d', 'position': [%d, -0.5], "
                             "'box_collider': {'size': [100, 1, 4]}}%s}}",
                             FLOOR + index, index, index * 100 + 50, nodes);
    itg_buffer text = {0};
    itg_json_print_file(&text, file, 3);
    test_write(folder, path, itg_buffer_text(&text));
    itg_array_free(&text);
    json_decref(file);
}

#define HERO_NODES                                                                                                     \
    ", '000000000000000a': {'name': 'player', 'position': [50, 0.51], 'box_collider': {}, 'mover': {}}"                \
    ", '000000000000000b': {'name': 'camera', 'camera': {'target': {'node': '000000000000000a'}}}"

/* The first half is the zone "west". The other is "east", whose layers are "sky". The hero stands in s0. */
static inline itg_path write_land(void) {
    itg_path folder = test_game();
    itg_buffer level = {0};
    itg_append_text(&level, "{\"format\": 1, \"zones\": {\"west\": {\"sectors\": {");
    for (int i = 0; i < SECTORS; i++) {
        const char *joint = i == SECTORS / 2 ? "}}, \"east\": {\"layers\": \"sky\", \"sectors\": {" : i > 0 ? ", " : "";
        itg_append_format(&level, "%s\"s%d\": {\"position\": [%d, -20], \"size\": [100, 60]}", joint, i, i * 100);
        write_sector(folder.text, i, i == 0 ? HERO_NODES : "");
    }
    itg_append_text(&level, "}}}}\n");
    test_write(folder.text, "levels/main/level.json", itg_buffer_text(&level));
    test_write(folder.text, "levels/main/sectors/sky.json",
               "{\"format\": 1, \"nodes\": {\"0000000000000050\": {\"name\": \"sky\", \"layer\": {\"parallax\": 0}}}}");
    itg_array_free(&level);
    return folder;
}

static inline itg_node find(const itg_engine *engine, const char *name) {
    return itg_find(engine->world, ITG_NO_NODE, name);
}

static inline bool is_loaded(const itg_engine *engine, int sector) {
    return itg_node_with_id(engine->world, FLOOR + sector).slot;
}

static inline void teleport(itg_engine *engine, float x) {
    itg_set_position(engine->world, find(engine, "player"), itg_v3(x, 0.51f, 0));
}

/* Long enough for all else to be unloaded. */
static inline void visit(itg_engine *engine, float x) {
    teleport(engine, x);
    test_step(engine, ITG_TICKS_TO_LINGER + 10);
    itg_engine_sync(engine);
}
