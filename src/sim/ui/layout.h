/* Where every active widget is, on one screen and in one language. */
#pragma once

#include "core/draw/font.h"
#include "sim/content/language.h"

/* A widget. Parents come before their children, and menus in tree order. */
typedef struct {
    itg_node node;
    const itg_component_type *type;
    const itg_theme *theme;
    int parent, menu;     /* indices; a menu's own parent is -1 */
    int end;              /* the index after all that are below it */
    int words;            /* where its text begins in the layout's */
    float wanted[2];      /* its size, given the room */
    float size[2];        /* each pair is x and y */
    float offset[2];      /* of its centre from its parent's, or from the screen's corner */
    float overflow;       /* how far a list can scroll */
    bool shrinks;         /* it is a list, or holds one */
    itg_affine to_screen; /* from its centre, with its node's transform */
    itg_rect clip;        /* on the screen */
} itg_box;

/* A zeroed one is empty. It holds pointers into the World, so it is good only until that changes. */
typedef struct {
    const itg_world *world;
    itg_wording wording;
    itg_vec2 screen;
    ITG_ARRAY(itg_box) boxes;
    ITG_ARRAY(itg_node) menus;
    itg_buffer words;
    itg_map box_by_slot;
} itg_layout;

void itg_lay_out(itg_layout *layout, const itg_world *world, itg_wording wording, itg_vec2 screen);
void itg_layout_free(itg_layout *layout);
/* Fills in only `menus`: the active widgets with none above them. */
void itg_list_menus(itg_layout *layout, const itg_world *world);
bool itg_is_menu(const itg_world *world, itg_node node);

/* NULL unless it is an active widget. */
const itg_box *itg_box_of(const itg_layout *layout, itg_node node);

static inline bool itg_box_is(const itg_box *box, const itg_component_type *type) {
    return itg_type_is(box->type, type);
}

static inline itg_rect itg_rect_inset(itg_rect rect, float x, float y) {
    return (itg_rect){rect.x + x, rect.y + y, itg_max(rect.width - 2 * x, 0), itg_max(rect.height - 2 * y, 0)};
}

static inline bool itg_rect_holds(itg_rect rect, itg_vec2 point) {
    return point.x >= rect.x && point.y >= rect.y && point.x < rect.x + rect.width && point.y < rect.y + rect.height;
}

/* In its own space. */
static inline itg_rect itg_box_rect(const itg_box *box) {
    return (itg_rect){-box->size[0] / 2, -box->size[1] / 2, box->size[0], box->size[1]};
}

itg_rect itg_box_on_screen(const itg_box *box);
/* A point of the screen in its own space. */
itg_vec2 itg_box_point(const itg_box *box, itg_vec2 point);

/* ---- content.c: what is in a box ---- */

itg_vec2 itg_box_padding(const itg_layout *layout, const itg_box *box);
/* Of a label or a control, with `wrap` left at zero. */
itg_text_style itg_box_style(const itg_layout *layout, const itg_box *box);
/* Appends its words, translated, and a NUL. */
void itg_box_add_words(itg_layout *layout, itg_box *box);
/* The size along an axis of its words, its image and its control. For y, its width must be known. */
float itg_box_content(const itg_layout *layout, const itg_box *box, int axis);

/* Where, in a control's own space, its words are, and the part that shows its value. */
typedef struct {
    itg_rect words, value;
} itg_box_parts;

itg_box_parts itg_parts_of(const itg_layout *layout, const itg_box *box);
/* A choice's option, counting from 1, translated; or "". */
const char *itg_option_text(const itg_layout *layout, const itg_choice *choice, int number);
