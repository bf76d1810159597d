/* The values that the engine adds to Lua: immutable tuples of numbers, and handles to nodes and components. */
#pragma once

#include "runtime/script/machine.h"

typedef enum {
    ITG_LUA_VECTOR,
    ITG_LUA_ROTATION,
    ITG_LUA_COLOR,
    ITG_LUA_RECT,
    ITG_LUA_NODE,
    ITG_LUA_COMPONENT,
    ITG_LUA_OTHER, /* no value of ours */
} itg_lua_kind;

typedef struct {
    const char *name;
    const char *written; /* how it is given as a table */
    int least, count;    /* how many numbers must be given, and how many it has */
    const char *parts[4];
} itg_lua_form;

/* Each value begins with a pointer to its kind's entry. */
extern const itg_lua_form itg_lua_forms[ITG_LUA_OTHER];

typedef struct {
    const itg_lua_form *form;
    double at[4];
} itg_lua_tuple;

typedef struct {
    const itg_lua_form *form;
    itg_node node;
    const itg_component_type *type; /* for a component */
} itg_lua_handle;

/* Of a userdata's block, or of NULL. */
static inline itg_lua_kind itg_lua_kind_at(const void *block) {
    uintptr_t offset = block ? (uintptr_t)*(const itg_lua_form *const *)block - (uintptr_t)itg_lua_forms : UINTPTR_MAX;
    return offset < sizeof itg_lua_forms ? (itg_lua_kind)(offset / sizeof *itg_lua_forms) : ITG_LUA_OTHER;
}

itg_lua_kind itg_lua_kind_of(lua_State *lua, int index);
/* Lua's name for the value's type, or ours. */
const char *itg_lua_type_name(lua_State *lua, int index);
/* Pushes a new value of a kind, for the caller to fill in after its form. */
void *itg_lua_new_value(lua_State *lua, itg_lua_kind kind, size_t size);
/* Pops a table of members, which becomes the upvalue of each of the kind's metamethods. */
void itg_lua_define_kind(lua_State *lua, itg_lua_kind kind, const luaL_Reg *events);

/* ---- Tuples ---- */

void itg_lua_push_tuple(lua_State *lua, itg_lua_kind kind, const double numbers[4]);
void itg_lua_push_floats(lua_State *lua, itg_lua_kind kind, const float *numbers, int count);
/* Reads a tuple of that kind, or a table for one, over what `numbers` holds. False if the value is neither. */
bool itg_lua_to_tuple(lua_State *lua, int index, itg_lua_kind kind, double numbers[4]);
/* The same, or an error. */
void itg_lua_check_tuple(lua_State *lua, int index, itg_lua_kind kind, double numbers[4]);

/* ---- Handles ---- */

static inline lua_Integer itg_lua_node_key(itg_node node) {
    return (lua_Integer)((uint64_t)node.slot << 32 | node.serial);
}

/* NULL unless the value is a node's handle. The node may be dead. */
const itg_node *itg_lua_to_node(lua_State *lua, int index);
/* Unlike itg_lua_push_node, it gives itg.no_node for ITG_NO_NODE. */
void itg_lua_push_handle(lua_State *lua, itg_node node);
void itg_lua_push_component(lua_State *lua, itg_node node, const itg_component_type *type);
