/* Key caps and pad buttons that stand in text for "{input:...}" and "{control:...}". */
#pragma once

#include "core/draw/font.h"

typedef enum {
    ITG_NO_BADGE, /* its label alone */
    ITG_KEY_CAP,
    ITG_ROUND_BUTTON,
    ITG_SHOULDER_BUTTON,
    ITG_CROSS_BUTTON,
    ITG_CIRCLE_BUTTON,
    ITG_SQUARE_BUTTON,
    ITG_TRIANGLE_BUTTON,
    ITG_THUMB_STICK,
    ITG_DIRECTION_PAD,
    ITG_MOUSE_BODY,
} itg_badge_shape;

enum { ITG_BADGE_UP = 1, ITG_BADGE_DOWN = 2, ITG_BADGE_LEFT = 4, ITG_BADGE_RIGHT = 8 };

typedef struct {
    itg_badge_shape shape;
    char label[24];
    itg_color ink;
    unsigned lit; /* the ways of a stick or a direction pad, or a mouse's buttons with up as the middle one */
} itg_badge;

typedef struct itg_prompt {
    itg_badge badges[2];
    int count;
} itg_prompt;

/* Knows the players' devices. The View finds it through the library, and a tick never does. */
typedef struct itg_prompter {
    /* `request` is what is between the braces. False if it names nothing. */
    bool (*find)(const struct itg_prompter *prompter, const char *request, itg_prompt *prompt);
} itg_prompter;

/* If the text begins with a prompt, steps over it. With no prompter, it is a key cap that bears the action's name. */
bool itg_take_prompt(const itg_prompter *prompter, const char **text, itg_prompt *prompt);
/* In ems. */
float itg_prompt_width(const itg_fonts *fonts, const itg_prompt *prompt);
/* From its left end on the baseline, through the pen. */
void itg_draw_prompt(itg_canvas *canvas, const itg_fonts *fonts, const itg_prompt *prompt, itg_vec3 position,
                     const itg_text_style *style);
