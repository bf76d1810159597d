/* Component types. A type is a struct, a table of its fields and some hooks; the table gives the file format, the
 * inspector, undo, Lua access and the reference docs.
 *
 * The struct is World state: no pointers, and no padding that a struct assignment could fill with garbage. Members
 * that the table leaves out are private state, which snapshots keep all the same. */
#pragma once

#include "integral/event.h"

#include <float.h>

typedef enum {
    ITG_BOOL,   /* bool */
    ITG_INT,    /* int32_t */
    ITG_FLOAT,  /* float */
    ITG_VEC2,   /* itg_vec2; one number stands for both */
    ITG_VEC3,   /* itg_vec3; given as {x, y}, z keeps its default; one number stands for all three */
    ITG_RECT,   /* itg_rect */
    ITG_QUAT,   /* itg_quat */
    ITG_COLOR,  /* itg_color */
    ITG_CHOICE, /* int32_t, an index into `choices`; written as the choice's name */
    ITG_LINK,   /* itg_link */
    /* The rest are each an itg_blob. */
    ITG_TEXT,
    ITG_ASSET,     /* a path inside the game */
    ITG_POINTS,    /* itg_vec3[] */
    ITG_TRIANGLES, /* uint32_t[3][] from 0; written as triples that count from 1 */
    ITG_DATA,      /* any JSON, as text. In it, a node is {"node": ID} */
    ITG_CODED,     /* whatever `codec` makes of some JSON */
} itg_field_type;

typedef struct itg_codec itg_codec;

typedef struct {
    const char *name;
    itg_field_type type;
    size_t offset;
    const char *doc;
    float min, max;             /* for each number in the value */
    bool positive;              /* each number must be above zero */
    bool read_only;             /* the engine's to write: shown, but never set or saved */
    const char *const *choices; /* ends in NULL */
    const char *asset;          /* the kind of file, such as "image", "sound", "model" or "script" */
    const itg_codec *codec;
} itg_field;

/* A field's own limits replace the wide ones that ITG_FIELD starts with. */
#pragma GCC diagnostic ignored "-Woverride-init"
#define ITG_FIELD(owner, member, kind, ...)                                                                            \
    {.name = #member, .type = (kind), .offset = offsetof(owner, member), .min = -FLT_MAX, .max = FLT_MAX, __VA_ARGS__}
#define ITG_FIELDS(table) .fields = (table), .field_count = (int)(sizeof(table) / sizeof *(table))

enum { ITG_MAX_TYPES = 128, ITG_MAX_COMPONENT_SIZE = 1024 };

typedef struct itg_canvas itg_canvas;

struct itg_component_type {
    const char *name, *doc;
    size_t size;
    /* Its struct is this one's first member. Its fields and hooks are inherited, and so are its defaults if this one
     * leaves them all zero. */
    const itg_component_type *base;
    const void *defaults; /* NULL for all zero */
    const itg_field *fields;
    int field_count;
    bool travels; /* a node with one is an entity, which rooms and sectors keep track of */

    /* Refuses what the fields' own limits cannot express. Its message begins with the field's name. */
    bool (*check)(itg_store *store, const void *component, itg_error *error);

    /* The engine carries these down the tree, parents first, over active nodes. `start` comes once, before any other of
     * them; `late_update` follows physics and events; `exit` comes, children first, to whatever was started. */
    void (*start)(itg_world *world, itg_node node);
    void (*update)(itg_world *world, itg_node node, float dt);
    void (*late_update)(itg_world *world, itg_node node, float dt);
    void (*draw)(const itg_world *world, itg_node node, itg_canvas *canvas);
    void (*exit)(itg_world *world, itg_node node);
    /* `method` is the subscription's, or zero for an event sent to this node. */
    void (*event)(itg_world *world, itg_node node, const itg_event *event, itg_blob method);

    /* These come at once, started or not. `activated`: added to an active node, or its node became active.
     * `changed`: a field was written through its table, and `before` is the component as it was. */
    void (*activated)(itg_world *world, itg_node node);
    void (*changed)(itg_world *world, itg_node node, const void *before);
    void (*removed)(itg_world *world, itg_node node);
};

/* A node has at most one component of each type. A pointer to one is good until the next is added or removed. */

/* Adds one with the default values, or returns the one that is there. The type must be registered. */
void *itg_attach(itg_world *world, itg_node node, const itg_component_type *type);
void itg_detach(itg_world *world, itg_node node, const itg_component_type *type);
/* The node's component of that type or of one derived from it, or NULL. */
void *itg_get(const itg_world *world, itg_node node, const itg_component_type *type);
/* The exact type of what itg_get finds. */
const itg_component_type *itg_type_on(const itg_world *world, itg_node node, const itg_component_type *type);
/* Call after writing a component's struct directly, so that what is derived from it (its collision, say) follows. */
void itg_mark_changed(itg_world *world, itg_node node, const itg_component_type *type);

/* Every component of exactly one type, active or not, in a repeatable order. */
typedef struct {
    void *items;
    const itg_node *nodes;
    int count;
} itg_components;

itg_components itg_all(const itg_world *world, const itg_component_type *type);

bool itg_type_is(const itg_component_type *type, const itg_component_type *base);

/* Work that belongs to the whole World rather than to one node. Systems step in the order that they were registered,
 * after every update and before the queued events. Every hook is optional. */
typedef struct {
    const char *name;
    void *(*create)(itg_world *world);
    void (*destroy)(void *state);
    void (*step)(itg_world *world, void *state, float dt);
    /* The last thing in a tick, after the late updates. */
    void (*finish)(itg_world *world, void *state);
    /* State that is not in tracked arrays: `save` returns its bytes, which must last until the next call. */
    bool (*save)(itg_world *world, void *state, itg_bytes *saved, itg_error *error);
    /* Follows every restore, with what `save` gave or nothing. Caches of the World must be dropped here. */
    bool (*restore)(itg_world *world, void *state, itg_bytes saved, itg_error *error);
    /* The version of a file that itg_world_file gives has changed. */
    void (*file_changed)(itg_world *world, void *state, itg_blob path);
} itg_system;

/* The types and systems that a game has. The registry keeps the pointers that it is given. */
typedef struct itg_registry itg_registry;

/* A base type must come first. Refuses a name that the game has used, and a field that lies outside the struct.
 * A name of the engine's is taken over: files and scripts then mean the game's type by it. */
bool itg_register(itg_registry *registry, const itg_component_type *type, itg_error *error);
void itg_register_system(itg_registry *registry, const itg_system *system);
