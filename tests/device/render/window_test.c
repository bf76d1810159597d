#include "support/studio.h"

#include <GLES3/gl3.h>

enum { SIDE = 32 };

/* On the driver that needs no display. */
static studio open_with_window(void) {
    itg_error error;
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    studio s = {test_engine(NULL),
                itg_platform_open((itg_platform_def){.title = "", .width = SIDE, .height = SIDE}, &error)};
    unsetenv("SDL_VIDEODRIVER");
    assert_ok(s.platform && (s.renderer = itg_renderer_new(itg_platform_gl_function, s.engine->library, &error)),
              error);
    return s;
}

TEST(the_window_shows_what_a_capture_holds_with_and_without_multisampling) {
    studio s = open_with_window();
    PFNGLBINDFRAMEBUFFERPROC bind_framebuffer = itg_platform_gl_function("glBindFramebuffer");
    PFNGLREADPIXELSPROC read_pixels = itg_platform_gl_function("glReadPixels");

    for (int samples = 0; samples <= 4; samples += 4) {
        itg_canvas *canvas = itg_renderer_begin(s.renderer, (itg_frame){SIDE, SIDE, samples, {0, 0, 1, 1}});
        itg_draw_circle(canvas, itg_v3(1, 3, 0), 4, 0, ITG_WHITE);
        itg_renderer_show(s.renderer);

        uint8_t rows[SIDE][4 * SIDE];
        bind_framebuffer(GL_FRAMEBUFFER, 0);
        read_pixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, rows);
        studio_develop(&s);
        assert_true(count_of_letter(&s, 'W') > 0);

        /* The window may have fewer bits a channel, so only wholly covered pixels are compared. */
        for (int i = 0; i < SIDE * SIDE; i++)
            if (letter_at(&s, i % SIDE, i / SIDE) != '?')
                assert_memory_equal(&rows[SIDE - 1 - i / SIDE][4 * (i % SIDE)], s.picture.pixels + 4 * i, 3);
    }
    studio_close(&s);
}
