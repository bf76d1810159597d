#include "support/probe.h"

#include "sim/places/places.h"

static void note(itg_world *world, itg_node node, const char *hook) {
    test_notes *notes = itg_service(world, "notes");
    if (!notes)
        return;

    char line[128];
    size_t length = strlen(notes->text);
    snprintf(line, sizeof line, "%s.%s", itg_node_name(world, node), hook);
    snprintf(notes->text + length, sizeof notes->text - length, "%s ", line);
    if (notes->react)
        notes->react(world, node, line);
}

static void start(itg_world *world, itg_node node) {
    note(world, node, "start");
}
static void leave(itg_world *world, itg_node node) {
    note(world, node, "exit");
}

static void update(itg_world *world, itg_node node, float dt) {
    test_probe *probe = itg_get(world, node, &test_probe_type);
    float speed = probe->speed + itg_action_value(world, 1, 0);
    itg_set_position(world, node, itg_add(itg_local(world, node).position, itg_v3(speed * dt, 0, 0)));
    if (++probe->age == probe->lifetime)
        itg_destroy(world, node);
    else
        note(world, node, "update");
}

static void hear(itg_world *world, itg_node node, const itg_event *event, itg_blob method) {
    if (event->name != itg_name("begin"))
        note(world, node, itg_text(world, method ? method : event->name));
}

static const itg_field fields[] = {
    ITG_FIELD(test_probe, speed, ITG_FLOAT, .min = -100, .max = 100),
    ITG_FIELD(test_probe, lifetime, ITG_INT, .min = 0),
    ITG_FIELD(test_probe, mate, ITG_LINK, .doc = ""),
    ITG_FIELD(test_probe, label, ITG_ASSET, .asset = "image"),
    ITG_FIELD(test_probe, points, ITG_POINTS, .doc = ""),
    ITG_FIELD(test_probe, props, ITG_DATA, .doc = ""),
    ITG_FIELD(test_probe, color, ITG_COLOR, .doc = ""),
    ITG_FIELD(test_probe, mood, ITG_CHOICE, .choices = (const char *const[]){"calm", "cross", NULL}),
    ITG_FIELD(test_probe, age, ITG_INT, .read_only = true),
};

const itg_component_type test_probe_type = {
    .name = "probe",
    .size = sizeof(test_probe),
    .defaults = &(const test_probe){.color = {1, 1, 1, 1}},
    ITG_FIELDS(fields),
    .start = start,
    .update = update,
    .exit = leave,
    .event = hear,
};

static const itg_field long_fields[] = {ITG_FIELD(test_long_probe, reach, ITG_FLOAT, .positive = true)};

const itg_component_type test_long_probe_type = {
    .name = "long_probe",
    .size = sizeof(test_long_probe),
    .base = &test_probe_type,
    .defaults = &(const test_long_probe){.reach = 2},
    ITG_FIELDS(long_fields),
};

itg_engine *test_probe_engine(const char *folder) {
    itg_error error;
    itg_registry *registry = itg_registry_new();
    itg_register_system(registry, &itg_streaming_system);
    assert_ok(itg_register(registry, &test_probe_type, &error), error);
    assert_ok(itg_register(registry, &test_long_probe_type, &error), error);
    itg_engine *engine = itg_engine_open((itg_engine_def){.folder = folder, .registry = registry}, &error);
    assert_ok(engine, error);
    return engine;
}
