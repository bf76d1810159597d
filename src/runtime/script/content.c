/* What the tick can ask of cameras, fonts and tile maps. */
#include "runtime/script/drawing.h"
#include "runtime/script/options.h"
#include "runtime/script/results.h"
#include "sim/content/camera.h"
#include "sim/content/text.h"
#include "sim/content/tilemap.h"

/* ---- The screen ---- */

static int camera(lua_State *lua) {
    itg_lua_push_node(lua, itg_active_camera(itg_lua_world(lua)));
    return 1;
}

static int screen_size(lua_State *lua) {
    itg_lua_push_vec2(lua, itg_world_input(itg_lua_world(lua))->view_size);
    return 1;
}

/* Through the camera at `index`, or the active one for nil. */
static itg_view check_view(lua_State *lua, int index) {
    const itg_world *world = itg_lua_world(lua);
    itg_node node = itg_lua_optional_node(lua, index);
    return itg_camera_screen_view(world, node.slot ? node : itg_active_camera(world));
}

static int screen_to_world(lua_State *lua) {
    itg_view view = check_view(lua, 3);
    float z = lua_isnoneornil(lua, 2) ? 0 : itg_lua_check_float(lua, 2);
    itg_vec3 point;
    if (itg_view_point(&view, itg_xy(itg_lua_check_vec3(lua, 1)), z, &point))
        itg_lua_push_vec3(lua, point);
    else
        lua_pushnil(lua);
    return 1;
}

static int world_to_screen(lua_State *lua) {
    itg_view view = check_view(lua, 2);
    itg_vec2 pixel;
    if (itg_view_project(&view, itg_lua_check_vec3(lua, 1), &pixel))
        itg_lua_push_vec2(lua, pixel);
    else
        lua_pushnil(lua);
    return 1;
}

static int screen_ray(lua_State *lua) {
    itg_view view = check_view(lua, 2);
    itg_sight sight = itg_view_ray(&view, itg_xy(itg_lua_check_vec3(lua, 1)));
    itg_lua_push_vec3(lua, sight.origin);
    itg_lua_push_vec3(lua, sight.direction);
    return 2;
}

static int measure_text(lua_State *lua) {
    const char *text = luaL_checkstring(lua, 1);
    lua_settop(lua, 2);
    itg_text_style style = itg_lua_check_text_style(lua, 2, ITG_LUA_TEXT_SIZE);

    itg_error error;
    itg_vec2 size;
    if (!itg_measure_text(itg_lua_world(lua), text, &style, &size, &error))
        itg_lua_fail(lua, "%s", error.message);
    itg_lua_push_vec2(lua, size);
    return 1;
}

/* ---- Tile maps ---- */

static float check_coordinate(lua_State *lua, int index) {
    double coordinate = luaL_checknumber(lua, index);
    luaL_argcheck(lua, fabs(floor(coordinate)) < ITG_MAX_CELL_COORDINATE, index, "the cell is too far away");

    /* Rounding up could carry it into the next cell. */
    float rounded = (float)coordinate;
    return rounded > coordinate ? nextafterf(rounded, -INFINITY) : rounded;
}

static itg_cell_place check_place(lua_State *lua, itg_node node) {
    itg_vec2 point;
    point.x = check_coordinate(lua, 2);
    point.y = check_coordinate(lua, 3);
    return itg_cell_holding(itg_tilemap_layout(itg_get(itg_lua_world(lua), node, &itg_tilemap_type)), point);
}

static int get_tile(lua_State *lua) {
    itg_node node = itg_lua_check_component(lua, 1, &itg_tilemap_type);
    itg_cell_place place = check_place(lua, node);
    itg_cell cell = itg_tilemap_cell(itg_lua_world(lua), node, place.x, place.y);
    if (!cell) {
        lua_pushnil(lua);
        return 1;
    }

    lua_pushinteger(lua, itg_cell_tile(cell));
    lua_createtable(lua, 0, 4);
    lua_pushinteger(lua, itg_cell_tileset(cell) + 1);
    lua_setfield(lua, -2, "tileset");
    itg_lua_put_flag(lua, "flip_x", itg_cell_flips(cell) & ITG_FLIP_X);
    itg_lua_put_flag(lua, "flip_y", itg_cell_flips(cell) & ITG_FLIP_Y);
    itg_lua_put_flag(lua, "flip_diagonal", itg_cell_flips(cell) & ITG_FLIP_DIAGONAL);
    if (itg_cell_flips(cell) & ITG_TURN_120)
        itg_lua_put_flag(lua, "turn_120", true);
    return 2;
}

static itg_cell check_cell(lua_State *lua, int index, int options) {
    static const char *const names[] = {"tileset", "flip_x", "flip_y", "flip_diagonal", "turn_120", NULL};
    itg_lua_check_options(lua, options, names);
    if (lua_isnil(lua, index))
        return 0;

    lua_Integer tile = luaL_checkinteger(lua, index), tileset = itg_lua_whole_option(lua, options, "tileset", 1);
    luaL_argcheck(lua, tile >= 0 && tile <= ITG_MAX_TILE_ID, index, "there is no such tile");
    luaL_argcheck(lua, tileset >= 1 && tileset <= ITG_MAX_TILESETS, options, "tilesets count from 1");

    bool turned = itg_lua_flag_option(lua, options, "turn_120");
    return itg_cell_of((int)tileset - 1, (int)tile, itg_lua_flips_option(lua, options) | (turned ? ITG_TURN_120 : 0));
}

static int set_tile(lua_State *lua) {
    itg_node node = itg_lua_check_component(lua, 1, &itg_tilemap_type);
    lua_settop(lua, 5);
    itg_cell_place place = check_place(lua, node);
    itg_cell_change change = {place.x, place.y, check_cell(lua, 4, 5)};

    itg_error error;
    if (!itg_tilemap_paint(itg_lua_world_to_change(lua), node, &change, 1, &error))
        itg_lua_fail(lua, "%s", error.message);
    return 0;
}

void itg_lua_open_content(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"camera", camera},
        {"screen_size", screen_size},
        {"screen_to_world", screen_to_world},
        {"world_to_screen", world_to_screen},
        {"screen_ray", screen_ray},
        {"measure_text", measure_text},
        {NULL, NULL},
    };
    static const luaL_Reg of_tilemaps[] = {{"get", get_tile}, {"set", set_tile}, {NULL, NULL}};
    itg_lua_add_functions(lua, functions);
    itg_lua_add_methods(lua, &itg_tilemap_type, of_tilemaps);
}
