/* Lengths are in ems, from a badge's centre, y down. */
#include "core/draw/badges.h"

#include "core/draw/canvas.h"
#include "core/draw/plates.h"

#define HEIGHT 1.16f
#define RISE 0.36f /* of the centre above the baseline */
#define GAP 0.08f
#define LABEL_SIZE 0.66f
#define STICK_WIDTH 1.5f
#define MOUSE_WIDTH 0.84f

static const itg_color pale = {0.95f, 0.95f, 0.97f, 1}, grey = {0.6f, 0.62f, 0.69f, 1}, dark = {0.13f, 0.14f, 0.18f, 1},
                       accent = {1, 0.62f, 0.2f, 1};

bool itg_take_prompt(const itg_prompter *prompter, const char **text, itg_prompt *prompt) {
    if (**text != '{' ||
        (strncmp(*text, "{input:", strlen("{input:")) != 0 && strncmp(*text, "{control:", strlen("{control:")) != 0))
        return false;

    char request[96];
    size_t length = strcspn(*text + 1, "{}\n");
    if ((*text)[length + 1] != '}' || length >= sizeof request)
        return false;

    snprintf(request, sizeof request, "%.*s", (int)length, *text + 1);
    *prompt = (itg_prompt){{{ITG_KEY_CAP}}, 1};
    snprintf(prompt->badges[0].label, sizeof prompt->badges[0].label, "%s", strchr(request, ':') + 1);
    prompt->badges[0].label[strcspn(prompt->badges[0].label, ":")] = '\0';
    if (prompter && !prompter->find(prompter, request, prompt))
        return false;

    *text += length + 2;
    return true;
}

static float width_of(const itg_fonts *fonts, const itg_badge *badge) {
    itg_fonts plain = *fonts;
    plain.prompter = NULL;
    float label = itg_font_measure(&plain, badge->label, LABEL_SIZE, 0).x;
    if (badge->shape == ITG_MOUSE_BODY)
        return MOUSE_WIDTH + label;
    if (badge->shape == ITG_THUMB_STICK)
        return STICK_WIDTH;
    if (badge->shape == ITG_SHOULDER_BUTTON)
        return itg_max(label + 0.64f, 1.4f);
    return label > 0.7f ? label + 0.56f : HEIGHT;
}

float itg_prompt_width(const itg_fonts *fonts, const itg_prompt *prompt) {
    float width = GAP;
    for (int i = 0; i < prompt->count; i++)
        width += width_of(fonts, &prompt->badges[i]) + GAP;
    return width;
}

/* ---- Drawing ---- */

static void draw_turned_bar(itg_canvas *canvas, itg_vec2 from, itg_vec2 to, float thickness, itg_color color) {
    itg_pen *pen = itg_canvas_pen(canvas), before = *pen;
    itg_vec2 span = itg_sub2(to, from), along = itg_scale2(span, 1 / itg_length2(span));
    itg_affine turn = ITG_AFFINE_IDENTITY;
    turn.x = itg_v3(along.x, along.y, 0);
    turn.y = itg_v3(-along.y, along.x, 0);
    turn.origin = itg_v3((from.x + to.x) / 2, (from.y + to.y) / 2, 0);
    pen->transform = itg_affine_mul(&before.transform, &turn);
    itg_draw_plate(canvas, itg_rect_around(0, 0, itg_length2(span) + thickness, thickness), thickness / 2, 0, color);
    *pen = before;
}

/* Dark, with a rim that shows it on any ground. */
static void draw_button(itg_canvas *canvas, itg_rect rect, float radius) {
    const float rim = 0.055f;
    itg_draw_plate(canvas, rect, radius, 0, grey);
    itg_draw_plate(canvas, (itg_rect){rect.x + rim, rect.y + rim, rect.width - 2 * rim, rect.height - 2 * rim},
                   radius - rim, 0, dark);
}

static void draw_symbol(itg_canvas *canvas, const itg_badge *badge) {
    static const itg_vec2 corners[] = {{0, -0.29f}, {0.27f, 0.18f}, {-0.27f, 0.18f}};
    const float line = 0.09f, reach = 0.21f;
    if (badge->shape == ITG_CIRCLE_BUTTON)
        itg_draw_plate(canvas, itg_rect_around(0, 0, 0.64f, 0.64f), 0.32f, line, badge->ink);
    if (badge->shape == ITG_SQUARE_BUTTON)
        itg_draw_plate(canvas, itg_rect_around(0, 0, 0.54f, 0.54f), line, line, badge->ink);
    for (int i = 0; badge->shape == ITG_TRIANGLE_BUTTON && i < 3; i++)
        draw_turned_bar(canvas, corners[i], corners[(i + 1) % 3], line, badge->ink);
    for (int i = -1; badge->shape == ITG_CROSS_BUTTON && i <= 1; i += 2)
        draw_turned_bar(canvas, itg_v2(-reach, reach * (float)i), itg_v2(reach, -reach * (float)i), line, badge->ink);
}

static const itg_vec2 ways[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}}; /* in the order of their bits */

static void draw_stick(itg_canvas *canvas, const itg_badge *badge) {
    draw_button(canvas, itg_rect_around(0, 0, 0.92f, 0.92f), 0.46f);
    for (int i = 0; i < ITG_COUNT(ways); i++)
        for (int side = -1; badge->lit >> i & 1 && side <= 1; side += 2) {
            itg_vec2 wing = itg_scale2(itg_v2(ways[i].y, ways[i].x), 0.14f * (float)side);
            draw_turned_bar(canvas, itg_scale2(ways[i], 0.68f), itg_add2(itg_scale2(ways[i], 0.56f), wing), 0.1f,
                            accent);
        }
}

static void draw_direction_pad(itg_canvas *canvas, const itg_badge *badge) {
    for (int layer = 0; layer < 2; layer++) {
        float inset = 0.11f * (float)layer, length = HEIGHT - inset, width = 0.46f - inset;
        itg_draw_plate(canvas, itg_rect_around(0, 0, length, width), 0.12f - inset / 2, 0, layer ? dark : grey);
        itg_draw_plate(canvas, itg_rect_around(0, 0, width, length), 0.12f - inset / 2, 0, layer ? dark : grey);
    }
    for (int i = 0; i < ITG_COUNT(ways); i++)
        if (badge->lit >> i & 1)
            itg_draw_plate(canvas, itg_rect_around(ways[i].x * 0.36f, ways[i].y * 0.36f, 0.34f, 0.34f), 0.06f, 0,
                           accent);
}

static void draw_mouse(itg_canvas *canvas, const itg_badge *badge, float x) {
    draw_button(canvas, itg_rect_around(x, 0, MOUSE_WIDTH, HEIGHT), 0.36f);
    for (int side = -1; side <= 1; side++) {
        bool lit = badge->lit & (side < 0 ? ITG_BADGE_LEFT : side > 0 ? ITG_BADGE_RIGHT : ITG_BADGE_UP);
        if (lit || side == 0)
            itg_draw_plate(canvas,
                           itg_rect_around(x + 0.2f * (float)side, -0.2f, side ? 0.24f : 0.12f, side ? 0.46f : 0.32f),
                           0.12f, 0, lit ? accent : grey);
    }
}

/* Returns where its label goes. */
static itg_vec2 draw_shape(itg_canvas *canvas, const itg_badge *badge, float width) {
    switch (badge->shape) {
    case ITG_NO_BADGE:
        break;
    case ITG_KEY_CAP:
        itg_draw_plate(canvas, itg_rect_around(0, 0, width, HEIGHT), 0.22f, 0, grey);
        itg_draw_plate(canvas, itg_rect_around(0, -0.045f, width - 0.08f, HEIGHT - 0.17f), 0.18f, 0, pale);
        return itg_v2(0, -0.05f);
    case ITG_SHOULDER_BUTTON:
        draw_button(canvas, itg_rect_around(0, 0, width, 1), 0.28f);
        break;
    case ITG_THUMB_STICK:
        draw_stick(canvas, badge);
        break;
    case ITG_DIRECTION_PAD:
        draw_direction_pad(canvas, badge);
        break;
    case ITG_MOUSE_BODY:
        draw_mouse(canvas, badge, (MOUSE_WIDTH - width) / 2);
        return itg_v2(MOUSE_WIDTH / 2, 0);
    default:
        draw_button(canvas, itg_rect_around(0, 0, width, HEIGHT), HEIGHT / 2);
        draw_symbol(canvas, badge);
    }
    return itg_v2(0, 0);
}

static void draw_badge(itg_canvas *canvas, const itg_badge *badge, itg_vec3 centre, float width,
                       const itg_text_style *style) {
    itg_pen *pen = itg_canvas_pen(canvas), before = *pen;
    itg_affine place = ITG_AFFINE_IDENTITY;
    place.x.x = style->size;
    place.y.y = pen->space == ITG_WORLD_SPACE ? -style->size : style->size;
    place.origin = centre;
    pen->transform = itg_affine_mul(&before.transform, &place);
    pen->tint.a *= style->color.a;
    itg_vec2 at = draw_shape(canvas, badge, width);
    *pen = before;

    bool bare = badge->shape == ITG_NO_BADGE || badge->shape == ITG_MOUSE_BODY;
    itg_text_style label = {style->font, LABEL_SIZE * style->size, .align = ITG_ALIGN_CENTER,
                            .vertical_align = ITG_ALIGN_MIDDLE};
    label.color = bare ? style->color : badge->shape == ITG_KEY_CAP ? dark : badge->ink;
    label.color.a = style->color.a;
    if (!strstr(badge->label, "}"))
        itg_draw_text(canvas, badge->label, itg_affine_point(&place, itg_v3(at.x, at.y, 0)), &label);
}

void itg_draw_prompt(itg_canvas *canvas, const itg_fonts *fonts, const itg_prompt *prompt, itg_vec3 position,
                     const itg_text_style *style) {
    position.y += RISE * (itg_canvas_pen(canvas)->space == ITG_WORLD_SPACE ? style->size : -style->size);
    for (const itg_badge *badge = prompt->badges; badge < prompt->badges + prompt->count; badge++) {
        float width = width_of(fonts, badge);
        position.x += (GAP + width / 2) * style->size;
        draw_badge(canvas, badge, position, width, style);
        position.x += width / 2 * style->size;
    }
}
