/* Small maps for the importer's tests. Each call fails the test if it fails. */
#pragma once

#include "core/assets/image.h"
#include "support/test.h"

/* Writes a file from a format string, in which ' stands for ". Returns its whole path. */
itg_path test_file(const char *folder, const char *name, const char *format, ...) ITG_PRINTF(3);

/* A TMX map with tiles of 2 by 2 pixels. `attributes` must give its width and height. */
itg_path test_map(const char *folder, const char *name, const char *attributes, const char *format, ...) ITG_PRINTF(4);

/* Writes a PNG from rows of digits parted by '/': each digit is an opaque colour of its own, and '.' is transparent. */
void test_art(const char *folder, const char *name, const char *rows);
/* An image as such rows, with '?' for any other colour. The caller frees it. */
char *test_rows_of(const itg_image *image);

/* What `integral render` draws for a file; and a check of that against such rows. */
itg_image test_draw_file(const char *path);
void test_assert_draws(itg_path path, const char *expected);

/* A new folder that holds tiles.png, whose four tiles are "12/34", "55/55", "66/66" and ".7/77". */
itg_path test_map_folder(void);

#define TEST_SHEET "<image source='tiles.png'/>"
/* That sheet as a map's first tileset: whole, and left open for more to go inside. */
#define TEST_TILES TEST_TILES_START "</tileset>"
#define TEST_TILES_START "<tileset firstgid='1' name='tiles' tilewidth='2' tileheight='2'>" TEST_SHEET
#define TEST_SOLID "<properties><property name='Solid' type='bool' value='true'/></properties>"
