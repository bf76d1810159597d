/* What befalls the devices under a running game, with and without the editor. The window is SDL's off-screen one. */
#include "device/platform/state.h"
#include "runtime/app/state.h"
#include "support/engine.h"
#include "support/listening.h"
#include "tools/editor/shell.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WIDTH = 480, HEIGHT = 270 };

/* Shadow maps, settled solids, a texture, text and HDR film: every kind of object that the renderer keeps. */
static itg_app *open_app(bool editing) {
    itg_engine *engine = test_engine(test_game().text);
    test_add(engine, 0, "{'position': [0, 2, 6], 'camera': {'fov': 60}}");
    test_add(engine, 0, "{'position': [2, 3, 2], 'light': {'radius': 12}, 'environment': {}}");
    test_add(engine, 0, "{'model': {'shape': 'plane', 'size': 20}}");
    test_add(engine, 0, "{'position': [0, 1, 0], 'model': {'shape': 'sphere', 'color': [1, 0.4, 0.2]}}");
    test_add(engine, 0, "{'position': [-2, 2, 0], 'text': {'text': 'Hello'}}");

    itg_error error;
    itg_app_def def = {
        .width = WIDTH, .height = HEIGHT, .editor = editing ? &itg_standard_editor : NULL, .edit = editing};
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    itg_app *app = itg_app_new(engine, def, &error);
    unsetenv("SDL_VIDEODRIVER");
    assert_ok(app, error);
    for (int i = 0; i < 3; i++)
        itg_app_frame(app);
    require(app->claims.screen == editing);
    return app;
}

static void close_app(itg_app *app) {
    itg_engine *engine = itg_app_engine(app);
    assert_int_equal(engine->log.problems, 0);
    itg_app_free(app);
    itg_engine_close(engine);
}

static void keep_photograph(void *kept, itg_image image, const itg_error *error) {
    (void)error;
    *(itg_image *)kept = image;
}

static itg_image photograph(itg_app *app) {
    itg_image image = {0};
    itg_app_photograph(app, keep_photograph, &image);
    itg_app_frame(app);
    return image;
}

/* The editor's figures for the frame rate may differ. */
static void expect_picture(itg_app *app, const itg_image *expected) {
    itg_image now = photograph(app);
    require(now.width == WIDTH && now.height == HEIGHT);
    int changed = 0, varied = 0;
    for (int i = 0; i < 4 * WIDTH * HEIGHT; i += 4) {
        changed += memcmp(now.pixels + i, expected->pixels + i, 3) != 0;
        varied += i > 0 && memcmp(now.pixels + i, now.pixels + i - 4, 3) != 0;
    }
    assert_in_range(changed, 0, app->editor ? 200 : 0);
    require(varied > 2000);
    itg_image_free(&now);
}

/* Returns whether it was drawn. */
static bool frame(itg_app *app) {
    require(itg_app_frame(app));
    return app->times.drawing > 0;
}

/* Returns whether any frame was drawn. */
static bool play_ticks(itg_app *app, int ticks) {
    bool drawn = false;
    itg_app_set_paused(app, false);
    for (int64_t end = itg_game_now(app->engine->game) + ticks; itg_game_now(app->engine->game) < end; itg_sleep(0.005))
        drawn |= frame(app);
    itg_app_set_paused(app, true);
    return drawn;
}

static unsigned ITG_GL_CALL tell_of_reset(void) {
    return 0x8254; /* GL_INNOCENT_CONTEXT_RESET */
}

/* No driver here can be made to reset, so only its word is feigned. The context that follows is new, and empty. */
TEST(a_lost_context_is_replaced_and_shows_the_same_picture) {
    for (int editing = 0; editing < 2; editing++) {
        itg_app *app = open_app(editing);
        itg_app_set_paused(app, true);
        itg_image before = photograph(app);

        app->platform->was_reset = tell_of_reset;
        require(frame(app));
        assert_int_equal(itg_platform_graphics_renewals(app->platform), 1);
        expect_picture(app, &before);

        SDL_GL_MakeCurrent(NULL, NULL);
        expect_picture(app, &before);
        assert_int_equal(itg_platform_graphics_renewals(app->platform), 2);
        itg_image_free(&before);
        close_app(app);
    }
}

TEST(while_no_context_can_be_had_the_game_plays_on_unseen) {
    for (int editing = 0; editing < 2; editing++) {
        itg_app *app = open_app(editing);
        app->platform->was_reset = tell_of_reset;
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 99);
        require(!play_ticks(app, 5));

        itg_error error;
        require(!itg_app_screenshot(app, itg_path_join(test_folder().text, "shot.png").text, 8, 8, &error));
        assert_contains(error.message, "graphics device was reset");

        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        app->platform->next_context_try = 0;
        require(frame(app));
        close_app(app);
    }
}

/* As on Windows, the window also loses its size. */
TEST(a_minimised_window_is_not_drawn_keeps_its_size_and_comes_back) {
    for (int editing = 0; editing < 2; editing++) {
        itg_app *app = open_app(editing);
        play_ticks(app, 1);
        itg_image before = photograph(app);

        SDL_HideWindow(app->platform->window);
        SDL_SetWindowSize(app->platform->window, 1, 1);
        require(!frame(app) && (editing || !play_ticks(app, 5)));
        require(itg_app_window(app).width == WIDTH && itg_app_window(app).height == HEIGHT);

        SDL_SetWindowSize(app->platform->window, WIDTH, HEIGHT);
        SDL_ShowWindow(app->platform->window);
        require(frame(app));
        expect_picture(app, &before);
        itg_image_free(&before);
        close_app(app);
    }
}

/* ---- The sound card is a pipe, which SDL's disk driver writes to. Closing it is as pulling out the plug. ---- */

static int plug_in(const char *path) {
    require(mkfifo(path, 0600) == 0);
    setenv("SDL_DISKAUDIOFILE", path, true);
    return open(path, O_RDONLY | O_NONBLOCK);
}

/* Returns how loud a tone is in the second half of the next 0.4 seconds, and in `other` a second tone. */
static double listen_to(itg_app *app, int card, double hertz, double other_hertz, double *other) {
    test_mix mix = {0};
    itg_set_count(&mix, ITG_MIX_RATE * 4 / 10);
    size_t size = (size_t)mix.count * sizeof *mix.items, heard = 0;
    for (double limit = itg_clock() + 60; heard < size; itg_sleep(0.005)) {
        require(itg_clock() < limit);
        frame(app);
        ssize_t more = read(card, (char *)mix.items + heard, size - heard);
        heard += more > 0 ? (size_t)more : 0;
    }
    double amplitude = test_amplitude_at(&mix, hertz, 0.2, 0.4);
    *other = test_amplitude_at(&mix, other_hertz, 0.2, 0.4);
    itg_array_free(&mix);
    return amplitude;
}

static void add_tone(itg_app *app, int hertz, const char *how) {
    char name[16];
    snprintf(name, sizeof name, "%d.wav", hertz);
    itg_buffer file = test_wav((test_tone){hertz, 0.25, 30, .rate = 8000});
    itg_library_provide(app->engine->library, name, file.items, (size_t)file.count);
    itg_array_free(&file);
    test_spawn(app->engine, ITG_NO_NODE, "{'sound': {'file': '%s', 'spatial': false, '%s': true}}", name, how);
}

TEST(after_a_sound_card_is_unplugged_the_next_plays_the_loops_and_nothing_stale) {
    signal(SIGPIPE, SIG_IGN);
    setenv("SDL_AUDIODRIVER", "disk", true);
    for (int editing = 0; editing < 2; editing++) {
        itg_path pipe = itg_path_join(test_folder().text, "card");
        int card = plug_in(pipe.text);
        itg_app *app = open_app(editing);
        SDL_HideWindow(app->platform->window);
        add_tone(app, 300, "loop");
        add_tone(app, 700, "autoplay");
        play_ticks(app, 2);
        itg_app_set_paused(app, false);

        double once;
        require(listen_to(app, card, 300, 700, &once) > 0.1 && once > 0.1);

        unlink(pipe.text);
        setenv("SDL_DISKAUDIOFILE", itg_path_join(pipe.text, "none").text, true);
        close(card);
        for (double limit = itg_clock() + 60; SDL_WasInit(SDL_INIT_AUDIO); itg_sleep(0.005))
            require(!frame(app) && itg_clock() < limit);

        card = plug_in(pipe.text);
        require(listen_to(app, card, 300, 700, &once) > 0.1);
        assert_near(once, 0, 0.001);
        close(card);
        close_app(app);
    }
    unsetenv("SDL_DISKAUDIOFILE");
    unsetenv("SDL_AUDIODRIVER");
}
