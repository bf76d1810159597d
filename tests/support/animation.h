/* Small rigs for the tests of animation. In JSON here, ' stands for ". */
#pragma once

#include "integral/animation.h"
#include "support/engine.h"

/* Gives the game a file, through the Document. `body` is its members but `format`. */
void test_clip(itg_engine *engine, const char *name, const char *body);
void test_machine(itg_engine *engine, const char *name, const char *body);

/* "strip.model.json": a square from (0, 0) to (1, 2), whose top follows the bone "root/tip" at (0, 1) and whose bottom
 * follows "root". Its morph target "bulge" moves the first vertex by (0, 0, 1), and "lean" by (-1, 0, 0). */
void test_strip_model(itg_engine *engine);
