/* The canvas that `draw` is given. */
#include "runtime/script/drawing.h"
#include "runtime/script/library.h"
#include "runtime/script/lists.h"
#include "runtime/script/options.h"
#include "runtime/script/tables.h"
#include "runtime/script/values.h"

enum { STAMPS_AT_ONCE = 256 };

/* ---- Arguments ---- */

/* One number stands for both. */
static itg_vec2 pair_option(lua_State *lua, int options, const char *name, itg_vec2 otherwise) {
    int at = itg_lua_push_option(lua, options, name);
    if (at && lua_type(lua, at) == LUA_TNUMBER)
        return itg_v2(itg_lua_check_float(lua, at), itg_lua_check_float(lua, at));
    return at ? itg_xy(itg_lua_check_vec3(lua, at)) : otherwise;
}

uint32_t itg_lua_flips_option(lua_State *lua, int options) {
    return (itg_lua_flag_option(lua, options, "flip_x") ? ITG_FLIP_X : 0) |
           (itg_lua_flag_option(lua, options, "flip_y") ? ITG_FLIP_Y : 0) |
           (itg_lua_flag_option(lua, options, "flip_diagonal") ? ITG_FLIP_DIAGONAL : 0);
}

itg_text_style itg_lua_check_text_style(lua_State *lua, int options, float size) {
    static const char *const names[] = {"font", "size", "wrap", "color", "align", "vertical_align", NULL};
    itg_lua_check_options(lua, options, names);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);

    itg_text_style style = {.font = itg_lua_text_option(lua, options, "font")};
    style.size = itg_lua_float_option(lua, options, "size", size);
    style.wrap = itg_lua_float_option(lua, options, "wrap", 0);
    style.color = itg_lua_color_option(lua, options, "color", ITG_WHITE);
    style.align = itg_lua_choice_option(lua, options, "align", itg_align_names, ITG_ALIGN_LEFT);
    style.vertical_align =
        itg_lua_choice_option(lua, options, "vertical_align", itg_vertical_align_names, ITG_ALIGN_TOP);
    if (style.size <= 0 || style.wrap < 0)
        itg_lua_fail(lua, "a text's size must be above zero, and its wrap must not be below it");
    return style;
}

/* Also gives the call exactly `arguments` of them, so that what is pushed is never taken for one. */
static itg_canvas *check_canvas(lua_State *lua, int arguments) {
    itg_canvas *canvas = itg_lua_machine(lua)->canvas;
    lua_settop(lua, arguments);
    if (!lua_rawequal(lua, 1, itg_lua_push_slot(lua, ITG_LUA_CANVAS)))
        itg_lua_fail(lua, "call the canvas's methods with a colon, as in canvas:line(from, to)");
    if (!canvas)
        itg_lua_fail(lua, "the canvas can only be used during `draw`");
    lua_pop(lua, 1);
    return canvas;
}

/* ---- Shapes ---- */

typedef struct {
    itg_color color;
    float width;
} stroke;

static stroke check_stroke(lua_State *lua, int options, float width) {
    static const char *const names[] = {"color", "width", "closed", NULL};
    itg_lua_check_options(lua, options, names);
    itg_color color = itg_lua_color_option(lua, options, "color", ITG_WHITE);
    return (stroke){color, itg_max(itg_lua_float_option(lua, options, "width", width), 0)};
}

static int line(lua_State *lua) {
    itg_canvas *canvas = check_canvas(lua, 4);
    stroke look = check_stroke(lua, 4, 1);
    itg_draw_line(canvas, itg_lua_check_vec3(lua, 2), itg_lua_check_vec3(lua, 3), look.width, look.color);
    return 0;
}

static int path(lua_State *lua) {
    itg_canvas *canvas = check_canvas(lua, 3);
    stroke look = check_stroke(lua, 3, 1);
    luaL_checktype(lua, 2, LUA_TTABLE);
    lua_Integer count = itg_lua_length(lua, 2);
    luaL_argcheck(lua, count >= 0 && count <= 1 << 20, 2, "too many points");

    itg_vec3 *points = lua_newuserdatauv(lua, (size_t)count * sizeof *points, 0);
    for (int i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_geti(lua, 2, i + 1);
        points[i] = itg_lua_check_vec3(lua, lua_gettop(lua));
    }
    itg_draw_path(canvas, points, (int)count, itg_lua_flag_option(lua, 3, "closed"), look.width, look.color);
    return 0;
}

static int rect(lua_State *lua) {
    itg_canvas *canvas = check_canvas(lua, 3);
    stroke look = check_stroke(lua, 3, 0);
    itg_draw_rect(canvas, itg_lua_check_rect(lua, 2), look.width, look.color);
    return 0;
}

static int circle(lua_State *lua) {
    itg_canvas *canvas = check_canvas(lua, 4);
    stroke look = check_stroke(lua, 4, 0);
    itg_draw_circle(canvas, itg_lua_check_vec3(lua, 2), itg_lua_check_float(lua, 3), look.width, look.color);
    return 0;
}

static int triangle(lua_State *lua) {
    itg_canvas *canvas = check_canvas(lua, 5);
    stroke look = check_stroke(lua, 5, 0);
    itg_vec3 corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = itg_lua_check_vec3(lua, 2 + i);

    if (look.width > 0)
        itg_draw_path(canvas, corners, 3, true, look.width, look.color);
    else
        itg_draw_triangle(canvas, corners[0], corners[1], corners[2], look.color);
    return 0;
}

static int text(lua_State *lua) {
    itg_canvas *canvas = check_canvas(lua, 4);
    float size = itg_canvas_pen(canvas)->space == ITG_WORLD_SPACE ? 0.5f : ITG_LUA_TEXT_SIZE;
    itg_text_style style = itg_lua_check_text_style(lua, 4, size);
    itg_draw_text(canvas, itg_lua_push_text(lua, 2), itg_lua_check_vec3(lua, 3), &style);
    return 0;
}

/* ---- Sprites ---- */

/* All but its place and its angle. */
static itg_stamp check_look(lua_State *lua, itg_canvas *canvas, const char *image, int options) {
    itg_stamp stamp = {.tint = itg_lua_color_option(lua, options, "tint", ITG_WHITE),
                       .flips = itg_lua_flips_option(lua, options)};
    int source = itg_lua_push_option(lua, options, "source");
    if (source)
        stamp.source = itg_lua_check_rect(lua, source);
    stamp.origin = pair_option(lua, options, "origin", itg_v2(0.5f, 0.5f));

    /* With no size given, it is a metre high in the world, and a unit a pixel on the screen. */
    itg_vec2 pixels = source ? itg_v2(stamp.source.width, stamp.source.height) : itg_canvas_image_size(canvas, image);
    bool in_world = itg_canvas_pen(canvas)->space == ITG_WORLD_SPACE;
    stamp.size = pair_option(lua, options, "size", in_world ? itg_scale2(pixels, 1 / itg_max(pixels.y, 1)) : pixels);
    return stamp;
}

static int sprite(lua_State *lua) {
    static const char *const names[] = {"angle",  "size",   "origin",        "source", "tint",
                                        "flip_x", "flip_y", "flip_diagonal", NULL};
    itg_canvas *canvas = check_canvas(lua, 4);
    const char *image = luaL_optstring(lua, 2, NULL);
    itg_lua_check_options(lua, 4, names);

    itg_stamp stamp = check_look(lua, canvas, image, 4);
    stamp.position = itg_lua_check_vec3(lua, 3);
    stamp.angle = itg_lua_float_option(lua, 4, "angle", 0);
    itg_draw_sprite(canvas, image, &stamp);
    return 0;
}

/* One number for each sprite of a batch, from a list or the same for all. */
typedef struct {
    const char *name;
    int list; /* on the stack, or 0 */
    float all;
    itg_lua_list quick;
} column;

static column check_column(lua_State *lua, const char *name, float otherwise) {
    int at = itg_lua_push_option(lua, 3, name);
    if (at && lua_istable(lua, at))
        return (column){name, itg_lua_push_contents(lua, at)};
    return (column){name, .all = at ? itg_lua_check_float(lua, at) : otherwise};
}

static double number_in(lua_State *lua, const column *from, int index) {
    if (index < from->quick.count && itg_lua_item_type(&from->quick.items[index]) == LUA_TNUMBER)
        return itg_lua_item_number(&from->quick.items[index]);

    int is_number;
    lua_rawgeti(lua, from->list, index + 1);
    double number = lua_tonumberx(lua, -1, &is_number);
    lua_pop(lua, 1);
    return is_number ? number : NAN;
}

static void read_column(lua_State *lua, column from, int first, int count, float *numbers) {
    from.quick = itg_lua_list_at(lua, from.list);
    for (int i = 0; i < count; i++) {
        double number = number_in(lua, &from, first + i);
        if (!(fabs(number) <= FLT_MAX))
            itg_lua_fail(lua, "%s[%d] must be a finite number", from.name, first + i + 1);
        numbers[i] = (float)number;
    }
}

static int check_count(lua_State *lua, const column *x) {
    int at = itg_lua_push_option(lua, 3, "count");
    if (!at && !x->list)
        itg_lua_fail(lua, "a batch needs a list for `x`, or a `count`");
    lua_Integer count = at ? luaL_checkinteger(lua, at) : itg_lua_length(lua, x->list);
    if (count < 0 || count > 1 << 22)
        itg_lua_fail(lua, "a batch holds from 0 to %d sprites", 1 << 22);
    return (int)count;
}

static int sprites(lua_State *lua) {
    static const char *const names[] = {"x",     "y",      "z",      "angle",         "scale",
                                        "alpha", "count",  "size",   "origin",        "source",
                                        "tint",  "flip_x", "flip_y", "flip_diagonal", NULL};
    enum { X, Y, Z, ANGLE, SCALE, ALPHA, COLUMNS };
    itg_canvas *canvas = check_canvas(lua, 3);
    const char *image = luaL_optstring(lua, 2, NULL);
    itg_lua_check_options(lua, 3, names);
    luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL);

    column columns[COLUMNS];
    for (int i = 0; i < COLUMNS; i++)
        columns[i] = check_column(lua, names[i], i >= SCALE ? 1 : 0);
    itg_stamp look = check_look(lua, canvas, image, 3), stamps[STAMPS_AT_ONCE];

    int total = check_count(lua, &columns[X]);
    float numbers[COLUMNS][STAMPS_AT_ONCE];
    for (int i = 0; i < itg_mini(total, STAMPS_AT_ONCE); i++) {
        stamps[i] = look;
        for (int j = 0; j < COLUMNS; j++)
            numbers[j][i] = columns[j].all;
    }

    for (int done = 0; done < total; done += STAMPS_AT_ONCE) {
        int count = itg_mini(total - done, STAMPS_AT_ONCE);
        for (int i = 0; i < COLUMNS; i++)
            if (columns[i].list)
                read_column(lua, columns[i], done, count, numbers[i]);

        for (int i = 0; i < count; i++) {
            stamps[i].position = itg_v3(numbers[X][i], numbers[Y][i], numbers[Z][i]);
            stamps[i].angle = numbers[ANGLE][i];
            stamps[i].size = itg_scale2(look.size, numbers[SCALE][i]);
            stamps[i].tint.a = look.tint.a * numbers[ALPHA][i];
        }
        itg_draw_sprites(canvas, image, stamps, count);
    }
    return 0;
}

/* ---- The pen ---- */

static int use(lua_State *lua) {
    static const char *const spaces[] = {"world", "screen", "pixels", NULL};
    itg_canvas *canvas = check_canvas(lua, 2);
    itg_canvas_use(canvas, itg_lua_check_choice(lua, 2, "there is no space", spaces));
    return 0;
}

static int pen(lua_State *lua) {
    static const char *const names[] = {"blend", "shader", "tint", "clip", "offset", NULL};
    itg_canvas *canvas = check_canvas(lua, 2);
    itg_pen *current = itg_canvas_pen(canvas);
    itg_lua_check_options(lua, 2, names);

    current->blend = itg_lua_choice_option(lua, 2, "blend", itg_blend_names, (int)current->blend);
    current->tint = itg_lua_color_option(lua, 2, "tint", current->tint);
    if (itg_lua_push_option(lua, 2, "offset"))
        current->transform.origin = itg_affine_point(&current->transform, itg_lua_check_vec3(lua, -1));
    if (itg_lua_push_option(lua, 2, "clip"))
        itg_canvas_clip(canvas, itg_lua_check_rect(lua, -1));
    if (itg_lua_push_option(lua, 2, "shader")) {
        const itg_world *world = itg_lua_world(lua);
        current->shader = itg_text(world, itg_intern(world, luaL_checkstring(lua, -1)));
    }
    return 0;
}

static int screen_size(lua_State *lua) {
    itg_lua_push_vec2(lua, itg_canvas_screen_size(check_canvas(lua, 1)));
    return 1;
}

static int image_size(lua_State *lua) {
    itg_canvas *canvas = check_canvas(lua, 2);
    itg_lua_push_vec2(lua, itg_canvas_image_size(canvas, luaL_checkstring(lua, 2)));
    return 1;
}

static int seconds(lua_State *lua) {
    lua_pushnumber(lua, itg_canvas_time(check_canvas(lua, 1)));
    return 1;
}

static int refuse_change(lua_State *lua) {
    itg_lua_fail(lua, "the canvas has no fields; use canvas:pen{...}");
}

void itg_lua_open_drawing(lua_State *lua) {
    static const luaL_Reg methods[] = {
        {"line", line},
        {"path", path},
        {"rect", rect},
        {"circle", circle},
        {"triangle", triangle},
        {"text", text},
        {"sprite", sprite},
        {"sprites", sprites},
        {"use", use},
        {"pen", pen},
        {"time", seconds},
        {"screen_size", screen_size},
        {"image_size", image_size},
        {NULL, NULL},
    };
    luaL_newlib(lua, methods);
    itg_lua_make_front(lua, -1, refuse_change);
    itg_lua_refuse_unknown_names(lua, "the canvas");
    lua_pop(lua, 1);
    itg_lua_set_slot(lua, ITG_LUA_CANVAS);
}
