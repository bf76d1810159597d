#include "runtime/script/lost_writes.h"

#include "core/base/text.h"
#include "runtime/script/source.h"

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

typedef struct {
    char text[64];
} name;

static const char *skip_name(const char *at) {
    return at + strspn(at, NAME_LETTERS);
}

static name name_at(const char *at) {
    name found;
    snprintf(found.text, sizeof found.text, "%.*s", (int)(skip_name(at) - at), at);
    return found;
}

/* Steps over one `.name` or `[key]`, if there is one. */
static const char *skip_index(const char *at) {
    if (*at == '.')
        return skip_name(at + 1);
    if (*at != '[')
        return at;

    int depth = 0;
    do {
        const char *next = itg_lua_skip_piece(at);
        depth += next == at + 1 ? (*at == '[') - (*at == ']') : 0;
        at = next;
    } while (*at && depth > 0);
    return at;
}

/* Whether indexes follow, and then an assignment. */
static bool assigns_inside(const char *start) {
    const char *at = start;
    while (skip_index(at) != at)
        at = skip_index(at);
    if (at == start)
        return false;

    at += strspn(at, " \t");
    return at[0] == '=' && at[1] != '=';
}

static bool reads_as_copy(const itg_world *world, name component, name member) {
    const itg_component_type *type = itg_type_find(itg_world_registry(world), component.text, NULL);
    const itg_field *field = type ? itg_field_find(type, member.text, NULL) : NULL;
    return field && field->type >= ITG_POINTS;
}

/* `at` is where a name begins. */
static bool is_lost_write(const itg_world *world, const char *at) {
    const char *dot = skip_name(at);
    return *dot == '.' && assigns_inside(skip_name(dot + 1)) && reads_as_copy(world, name_at(at), name_at(dot + 1));
}

void itg_lua_warn_of_lost_writes(const itg_world *world, const char *file, const char *source) {
    for (const char *at = source; *at; at = skip_name(at) != at ? skip_name(at) : itg_lua_skip_piece(at)) {
        if (!is_lost_write(world, at))
            continue;

        int length = (int)(skip_index(skip_name(at)) - at);
        itg_log_once(itg_world_log(world), ITG_WARNING,
                     "%s:%d: a component's %.*s reads as a copy, so this write is lost; keep the copy in a local, "
                     "change it, and assign it back",
                     file, itg_line_at(source, at), length, at);
    }
}
