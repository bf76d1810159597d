/* Putting a frame together: the game, the editor, and word of what went wrong. */
#include "runtime/app/state.h"

#include "core/draw/font.h"
#include "sim/navigation/navigation.h"
#include "sim/physics/debug.h"

bool itg_app_need_renderer(itg_app *app, itg_error *error) {
    if (!itg_platform_need_graphics(app->platform, error))
        return false;

    int renewals = itg_platform_graphics_renewals(app->platform);
    if (app->renderer && renewals == app->renewals_seen)
        return true;

    if (!app->renderer)
        app->renderer = itg_renderer_new(itg_platform_gl_function, app->engine->library, error);
    else if (!itg_renderer_renew(app->renderer, itg_platform_gl_function, app->engine->library, error))
        return false;

    app->renewals_seen = renewals;
    app->stale = true;
    return app->renderer != NULL;
}

/* A strip along the bottom of the frame, as tall as its words need. */
static void draw_banner(const itg_app *app, itg_canvas *canvas, const char *title, const char *message,
                        itg_color accent) {
    itg_vec2 frame = itg_canvas_size(canvas);
    float em = 16 * itg_app_window(app).scale;
    itg_text_style style = {.size = em, .wrap = itg_max(frame.x - 3 * em, em), .color = accent};

    itg_fonts fonts = itg_fonts_find((itg_finder){app->engine->library}, NULL);
    float title_height = itg_font_measure(&fonts, title, style.size, style.wrap).y + em / 2;
    float top =
        itg_max(frame.y - title_height - itg_font_measure(&fonts, message, style.size, style.wrap).y - 2 * em, 0);

    itg_canvas_begin_pass(canvas, (itg_pass){.view = itg_flat_view(itg_v2(0, 0), 1, frame)});
    itg_canvas_use(canvas, ITG_PIXEL_SPACE);
    itg_draw_rect(canvas, (itg_rect){0, top, frame.x, frame.y - top}, 0, (itg_color){0.07f, 0.06f, 0.09f, 0.94f});
    itg_draw_rect(canvas, (itg_rect){0, top, frame.x, em / 8}, 0, accent);

    itg_draw_text(canvas, title, itg_v3(1.5f * em, top + em, 0), &style);
    style.color = ITG_WHITE;
    itg_draw_text(canvas, message, itg_v3(1.5f * em, top + em + title_height, 0), &style);
}

static void draw_trouble(const itg_app *app, itg_canvas *canvas) {
    bool noticed = app->notice_until > 0;

    /* A fix that will not load is newer news than the error that it was to mend. */
    if (app->report_until > 0)
        draw_banner(app, canvas,
                    app->reported ? "A bug report is saved. Send this file:" : "No bug report could be saved.",
                    app->report.message, (itg_color){0.5f, 0.8f, 1, 1});
    else if (app->failed)
        draw_banner(app, canvas, "An error has paused the game. It goes on when you save a fix.",
                    noticed ? app->notice.message : app->error.message, (itg_color){1, 0.42f, 0.38f, 1});
    else if (itg_app_network_news(app))
        draw_banner(app, canvas, "Network game", itg_app_network_news(app), (itg_color){0.5f, 0.8f, 1, 1});
    else if (noticed)
        draw_banner(app, canvas, "There is a problem, but the game goes on.", app->notice.message,
                    (itg_color){1, 0.76f, 0.3f, 1});
}

static void compose(itg_app *app, itg_window window, float alpha) {
    itg_frame frame = {window.width, window.height, app->settings.multisampling, app->settings.background,
                       app->paused ? 1 : itg_scaler_scale(&app->scaler)};
    itg_canvas *canvas = itg_renderer_begin(app->renderer, frame);
    app->stale = false;

    if (!app->claims.screen) {
        itg_draw_world(canvas, app->engine->world,
                       (itg_draw_options){.alpha = itg_app_menus_pause(app) ? 1 : alpha,
                                          .without_screen = app->menus.hold == ITG_MENU_HOLDS_TITLE});
        itg_navigation_draw(app->engine->world, canvas);
        itg_physics_draw(app->engine->world, canvas);
        itg_app_draw_touch(app, canvas);
        itg_app_draw_menus(app, canvas);
    }
    if (app->editor)
        app->def.editor->draw(app->editor, canvas, alpha);

    itg_error error;
    if (!itg_world_take_failure(app->engine->world, &error))
        itg_app_fail(app, &error);
    if (!app->claims.screen)
        draw_trouble(app, canvas);
}

void itg_app_draw_window(itg_app *app) {
    compose(app, itg_app_window(app), app->alpha);
    itg_renderer_show(app->renderer);
}

void itg_app_photograph(itg_app *app, itg_photographer *photographer, void *context) {
    app->photographer = photographer;
    app->photographer_context = context;
    app->stale = true;
}

void itg_app_serve_photographer(itg_app *app, bool drawn) {
    itg_photographer *photographer = app->photographer;
    if (!photographer)
        return;

    itg_image image = {0};
    itg_error error = {""};
    itg_window window = itg_app_window(app);
    if (drawn && itg_image_size_allowed(window.width, window.height, NULL)) {
        image = itg_renderer_read_shown(app->renderer);
    } else if (itg_app_need_renderer(app, &error)) {
        compose(app, window, app->alpha);
        itg_renderer_capture(app->renderer, &image, &error);
    }

    app->photographer = NULL;
    photographer(app->photographer_context, image, &error);
}

static bool save_canvas(itg_app *app, const char *path, itg_error *error) {
    itg_image image;
    if (!itg_renderer_capture(app->renderer, &image, error))
        return itg_fail_in(error, "%s", path);

    bool saved = itg_image_save(&image, path, error);
    itg_image_free(&image);
    return saved;
}

bool itg_app_save_frame(itg_app *app, const char *path, itg_error *error) {
    if (!itg_app_need_renderer(app, error))
        return false;

    /* The window may have been given less room than was asked for, and only the editor depends on its true size. */
    itg_window window = itg_app_window(app);
    if (!app->claims.screen && app->sized) {
        window.width = app->def.width;
        window.height = app->def.height;
    }

    compose(app, window, 1);
    app->stale = true;
    if (app->failed && app->def.headless)
        return itg_fail(error, "%s", app->error.message);
    return save_canvas(app, path, error);
}

bool itg_app_screenshot(itg_app *app, const char *path, int width, int height, itg_error *error) {
    return itg_app_need_renderer(app, error) &&
           itg_renderer_screenshot(app->renderer, app->engine->world, path, width, height, error) &&
           itg_world_take_failure(app->engine->world, error);
}
