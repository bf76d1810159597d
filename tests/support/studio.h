/* An engine with a renderer, for tests that look at pixels.
 *
 * Small pictures are written as letters, with "/" between rows: R, G, B, C, M, Y, W and K are the opaque colours at the
 * corners of the colour cube, "." is transparent, and "?" is anything else. */
#pragma once

#include "device/platform/platform.h"
#include "device/render/renderer.h"
#include "support/engine.h"

typedef struct {
    itg_engine *engine;
    itg_platform *platform;
    itg_renderer *renderer;
    int multisampling;
    itg_image picture; /* the last one taken */
} studio;

/* `folder` is NULL for an empty world. */
studio studio_open(const char *folder);
/* With one more component type, or NULL. */
studio studio_open_with(const char *folder, const itg_component_type *type);
void studio_close(studio *s);
/* Destroys every node. */
void studio_clear(studio *s);

/* Both give the game a file, or a new version of one. In the text, ' stands for ". */
void provide_image(itg_engine *engine, const char *path, const char *letters);
void provide_text(itg_engine *engine, const char *path, const char *text);

/* A frame with a transparent background, to draw on and then develop. */
itg_canvas *studio_begin(studio *s, int width, int height);
void studio_develop(studio *s);
/* The World through its cameras. */
void studio_shoot(studio *s, int width, int height);
/* The World from a bottom left corner, at some pixels a metre. */
void studio_shoot_area(studio *s, itg_vec2 corner, float zoom, int width, int height);

char letter_at(const studio *s, int x, int y);
int count_of_letter(const studio *s, char letter);
/* The bounds of the pixels that are not transparent. */
itg_rect drawn_area(const studio *s);

#define assert_picture(s, letters) test_picture(s, letters, __FILE__, __LINE__)
#define assert_pixel(s, x, y, ...) test_pixel(s, x, y, (int[]){__VA_ARGS__}, __FILE__, __LINE__)
#define assert_rect_near(rect, tolerance, ...) test_rect(rect, (itg_rect){__VA_ARGS__}, tolerance, __FILE__, __LINE__)

void test_picture(const studio *s, const char *letters, const char *file, int line);
/* Allows 2 in 255. */
void test_pixel(const studio *s, int x, int y, const int expected[4], const char *file, int line);
void test_rect(itg_rect rect, itg_rect expected, double tolerance, const char *file, int line);
