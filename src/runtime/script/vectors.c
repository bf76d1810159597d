/* Vectors, rotations, colours and rectangles: their parts, arithmetic and methods. Vectors keep Lua's own precision. */
#include "core/base/text.h"
#include "runtime/script/options.h"
#include "runtime/script/tables.h"
#include "runtime/script/values.h"

typedef struct {
    double at[4];
} numbers;

static int push(lua_State *lua, itg_lua_kind kind, numbers value) {
    itg_lua_push_tuple(lua, kind, value.at);
    return 1;
}

static int push_number(lua_State *lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

/* What a table leaves out is taken from `otherwise`. */
static numbers check_or(lua_State *lua, int index, itg_lua_kind kind, numbers otherwise) {
    itg_lua_check_tuple(lua, index, kind, otherwise.at);
    return otherwise;
}

static numbers check(lua_State *lua, int index, itg_lua_kind kind) {
    return check_or(lua, index, kind, (numbers){{0, 0, 0, kind == ITG_LUA_COLOR}});
}

static numbers check_vector(lua_State *lua, int index) {
    return check(lua, index, ITG_LUA_VECTOR);
}

static itg_lua_kind check_kind(lua_State *lua) {
    itg_lua_kind kind = itg_lua_kind_of(lua, 1);
    if (kind > ITG_LUA_RECT)
        itg_lua_fail(lua, "expected a vector, but got a %s; call a method with a colon", itg_lua_type_name(lua, 1));
    return kind;
}

static double dot(numbers a, numbers b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static numbers scaled(numbers a, double by) {
    return (numbers){{a.at[0] * by, a.at[1] * by, a.at[2] * by, a.at[3] * by}};
}

static numbers sum(numbers a, numbers b) {
    return (numbers){{a.at[0] + b.at[0], a.at[1] + b.at[1], a.at[2] + b.at[2], a.at[3] + b.at[3]}};
}

static numbers difference(numbers a, numbers b) {
    return sum(a, scaled(b, -1));
}

static numbers product(numbers a, numbers b) {
    return (numbers){{a.at[0] * b.at[0], a.at[1] * b.at[1], a.at[2] * b.at[2], a.at[3] * b.at[3]}};
}

static numbers quotient(numbers a, numbers b) {
    return (numbers){{a.at[0] / b.at[0], a.at[1] / b.at[1], a.at[2] / b.at[2], a.at[3] / b.at[3]}};
}

static numbers cross(numbers a, numbers b) {
    return (numbers){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                      a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static double length_of(numbers a) {
    return sqrt(dot(a, a));
}

static numbers rotated(numbers rotation, numbers vector) {
    numbers twice = scaled(cross(rotation, vector), 2);
    return sum(sum(vector, scaled(twice, rotation.at[3])), cross(rotation, twice));
}

/* ---- Parts ---- */

static int find_part(const itg_lua_form *form, const char *name) {
    for (int i = 0; i < form->count; i++)
        if (form->parts[i][0] == name[0] && strcmp(form->parts[i], name) == 0)
            return i;
    return -1;
}

static int get_part(lua_State *lua) {
    const itg_lua_tuple *tuple = lua_touserdata(lua, 1);
    if (lua_type(lua, 2) != LUA_TSTRING) {
        lua_Integer index = lua_tointeger(lua, 2);
        return index >= 1 && index <= tuple->form->count ? push_number(lua, tuple->at[index - 1]) : 0;
    }

    const char *name = lua_tostring(lua, 2);
    int part = find_part(tuple->form, name);
    if (part >= 0)
        return push_number(lua, tuple->at[part]);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL)
        return 1;

    itg_suggestion suggestion = {.wanted = name};
    int count = itg_lua_push_keys(lua, lua_upvalueindex(1), 0);
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(lua, -1, i);
        itg_suggest(&suggestion, lua_tostring(lua, -1));
        lua_pop(lua, 1);
    }
    itg_lua_fail(lua, "a %s is %s, and has no '%s'%s", tuple->form->name, tuple->form->written, name, suggestion.hint);
}

static int refuse_change(lua_State *lua) {
    const char *part = itg_lua_push_text(lua, 2);
    itg_lua_fail(lua, "a %s is immutable; instead of v.%s = n, assign a whole new one, such as v:with{%s = n}",
                 itg_lua_type_name(lua, 1), part, part);
}

static int with(lua_State *lua) {
    itg_lua_kind kind = check_kind(lua);
    const itg_lua_form *form = &itg_lua_forms[kind];
    const char *const names[] = {form->parts[0], form->parts[1], form->parts[2], form->parts[3], NULL};
    luaL_checktype(lua, 2, LUA_TTABLE);
    itg_lua_check_options(lua, 2, names);

    numbers value = check(lua, 1, kind);
    for (int i = 0; i < form->count; i++)
        if (lua_getfield(lua, 2, form->parts[i]) != LUA_TNIL)
            value.at[i] = luaL_checknumber(lua, -1);
    return push(lua, kind, value);
}

static int unpack(lua_State *lua) {
    itg_lua_kind kind = check_kind(lua);
    numbers value = check(lua, 1, kind);
    for (int i = 0; i < itg_lua_forms[kind].count; i++)
        lua_pushnumber(lua, value.at[i]);
    return itg_lua_forms[kind].count;
}

static int count_parts(lua_State *lua) {
    lua_pushinteger(lua, itg_lua_forms[check_kind(lua)].count);
    return 1;
}

static int to_text(lua_State *lua) {
    const itg_lua_tuple *tuple = lua_touserdata(lua, 1);
    for (int i = 0; i < tuple->form->count; i++) {
        char text[32] = "nan";
        if (!isnan(tuple->at[i]))
            snprintf(text, sizeof text, "%.7g", tuple->at[i] + 0.0);
        lua_pushfstring(lua, "%s%s", i == 0 ? "(" : ", ", text);
    }
    lua_pushliteral(lua, ")");
    lua_concat(lua, tuple->form->count + 1);
    return 1;
}

static int join(lua_State *lua) {
    itg_lua_push_text(lua, 1);
    itg_lua_push_text(lua, 2);
    lua_concat(lua, 2);
    return 1;
}

/* ---- Arithmetic ---- */

static int equal(lua_State *lua) {
    const itg_lua_tuple *a = lua_touserdata(lua, 1), *b = lua_touserdata(lua, 2);
    bool same = a->form == b->form;
    for (int i = 0; same && i < a->form->count; i++)
        same = a->at[i] == b->at[i];
    lua_pushboolean(lua, same);
    return 1;
}

static numbers check_factor(lua_State *lua, int index, itg_lua_kind kind) {
    if (lua_type(lua, index) != LUA_TNUMBER)
        return check_or(lua, index, kind, (numbers){{1, 1, 1, 1}});
    double number = lua_tonumber(lua, index);
    return (numbers){{number, number, number, number}};
}

static itg_lua_kind kind_of_either(lua_State *lua) {
    itg_lua_kind kind = itg_lua_kind_of(lua, 1);
    kind = kind <= ITG_LUA_RECT ? kind : itg_lua_kind_of(lua, 2);
    if (kind == ITG_LUA_ROTATION)
        itg_lua_fail(lua, "a rotation's only arithmetic is rotation * rotation and rotation * vector");
    return kind;
}

static int add(lua_State *lua) {
    itg_lua_kind kind = kind_of_either(lua);
    return push(lua, kind, sum(check(lua, 1, kind), check(lua, 2, kind)));
}

static int subtract(lua_State *lua) {
    itg_lua_kind kind = kind_of_either(lua);
    return push(lua, kind, difference(check(lua, 1, kind), check(lua, 2, kind)));
}

static int negate(lua_State *lua) {
    itg_lua_kind kind = kind_of_either(lua);
    return push(lua, kind, scaled(check(lua, 1, kind), -1));
}

static int divide(lua_State *lua) {
    itg_lua_kind kind = kind_of_either(lua);
    return push(lua, kind, quotient(check_factor(lua, 1, kind), check_factor(lua, 2, kind)));
}

static int multiply(lua_State *lua) {
    numbers second;
    if (itg_lua_kind_of(lua, 1) != ITG_LUA_ROTATION) {
        itg_lua_kind kind = kind_of_either(lua);
        return push(lua, kind, product(check_factor(lua, 1, kind), check_factor(lua, 2, kind)));
    }
    if (!itg_lua_to_tuple(lua, 2, ITG_LUA_ROTATION, second.at))
        return push(lua, ITG_LUA_VECTOR, rotated(check(lua, 1, ITG_LUA_ROTATION), check_vector(lua, 2)));
    itg_lua_push_quat(lua, itg_quat_mul(itg_lua_check_quat(lua, 1), itg_lua_check_quat(lua, 2)));
    return 1;
}

/* ---- Methods ---- */

static int lerp(lua_State *lua) {
    itg_lua_kind kind = check_kind(lua);
    double t = luaL_checknumber(lua, 3);
    if (kind == ITG_LUA_ROTATION) {
        itg_lua_push_quat(lua, itg_slerp(itg_lua_check_quat(lua, 1), itg_lua_check_quat(lua, 2), (float)t));
        return 1;
    }
    numbers from = check(lua, 1, kind), to = check_or(lua, 2, kind, from);
    return push(lua, kind, t == 1 ? to : sum(from, scaled(difference(to, from), t)));
}

static int length(lua_State *lua) {
    return push_number(lua, length_of(check_vector(lua, 1)));
}

static int distance(lua_State *lua) {
    return push_number(lua, length_of(difference(check_vector(lua, 1), check_vector(lua, 2))));
}

static int dot_product(lua_State *lua) {
    return push_number(lua, dot(check_vector(lua, 1), check_vector(lua, 2)));
}

static int cross_product(lua_State *lua) {
    return push(lua, ITG_LUA_VECTOR, cross(check_vector(lua, 1), check_vector(lua, 2)));
}

static int normalized(lua_State *lua) {
    numbers vector = check_vector(lua, 1);
    double size = length_of(vector);
    return push(lua, ITG_LUA_VECTOR, size > 0 ? quotient(vector, (numbers){{size, size, size, size}}) : vector);
}

static int towards(lua_State *lua) {
    numbers from = check_vector(lua, 1), to = check_or(lua, 2, ITG_LUA_VECTOR, from), way = difference(to, from);
    double most = luaL_checknumber(lua, 3), size = length_of(way);
    return push(lua, ITG_LUA_VECTOR, size <= most || size == 0 ? to : sum(from, scaled(way, most / size)));
}

static int vector_angle(lua_State *lua) {
    numbers vector = check_vector(lua, 1);
    return push_number(lua, itg_degrees(itg_atan2(vector.at[1], vector.at[0])));
}

static int vector_rotated(lua_State *lua) {
    numbers v = check_vector(lua, 1);
    itg_vec2 turn = itg_direction(itg_lua_check_float(lua, 2));
    return push(lua, ITG_LUA_VECTOR,
                (numbers){{v.at[0] * turn.x - v.at[1] * turn.y, v.at[0] * turn.y + v.at[1] * turn.x, v.at[2]}});
}

static int inverse(lua_State *lua) {
    itg_lua_push_quat(lua, itg_quat_inverse(itg_lua_check_quat(lua, 1)));
    return 1;
}

static int rotation_angle(lua_State *lua) {
    return push_number(lua, itg_quat_angle(itg_lua_check_quat(lua, 1)));
}

/* ---- Making them ---- */

static int make(lua_State *lua, itg_lua_kind kind, numbers value) {
    if (lua_type(lua, 1) > LUA_TNUMBER)
        return push(lua, kind, check(lua, 1, kind));
    for (int i = 0; i < itg_lua_forms[kind].count; i++)
        value.at[i] = luaL_optnumber(lua, i + 1, value.at[i]);
    return push(lua, kind, value);
}

static int make_vector(lua_State *lua) {
    return make(lua, ITG_LUA_VECTOR, (numbers){{0}});
}

static int make_rotation(lua_State *lua) {
    return make(lua, ITG_LUA_ROTATION, (numbers){{0, 0, 0, 1}});
}

static int make_color(lua_State *lua) {
    return make(lua, ITG_LUA_COLOR, (numbers){{1, 1, 1, 1}});
}

static int make_rect(lua_State *lua) {
    return make(lua, ITG_LUA_RECT, (numbers){{0}});
}

static int turn(lua_State *lua) {
    itg_vec3 axis = lua_isnoneornil(lua, 2) ? itg_v3(0, 0, 1) : itg_lua_check_vec3(lua, 2);
    itg_lua_check_float(lua, 1);
    itg_lua_push_quat(lua, itg_quat_from_axis(axis, lua_tonumber(lua, 1)));
    return 1;
}

void itg_lua_open_vectors(lua_State *lua) {
    static const luaL_Reg events[] = {
        {"__index", get_part}, {"__newindex", refuse_change}, {"__eq", equal},     {"__len", count_parts},
        {"__add", add},        {"__sub", subtract},           {"__mul", multiply}, {"__div", divide},
        {"__unm", negate},     {"__tostring", to_text},       {"__concat", join},  {NULL, NULL},
    };
    static const luaL_Reg shared[] = {{"with", with}, {"unpack", unpack}, {"lerp", lerp}, {NULL, NULL}};
    static const luaL_Reg of_vectors[] = {
        {"length", length},          {"distance", distance},     {"dot", dot_product},
        {"cross", cross_product},    {"towards", towards},       {"angle", vector_angle},
        {"rotated", vector_rotated}, {"normalized", normalized}, {NULL, NULL},
    };
    static const luaL_Reg of_rotations[] = {{"inverse", inverse}, {"angle", rotation_angle}, {NULL, NULL}};
    static const luaL_Reg makers[] = {
        {"vec", make_vector}, {"quat", make_rotation}, {"color", make_color},
        {"rect", make_rect},  {"turn", turn},          {NULL, NULL},
    };

    for (itg_lua_kind kind = 0; kind <= ITG_LUA_RECT; kind++) {
        luaL_newlib(lua, shared);
        if (kind <= ITG_LUA_ROTATION)
            luaL_setfuncs(lua, kind == ITG_LUA_VECTOR ? of_vectors : of_rotations, 0);
        itg_lua_define_kind(lua, kind, events);
    }
    itg_lua_add_functions(lua, makers);
}
