/* What a test has besides a tool's calls: itg.expect_equal, itg.expect_near and itg.expect_screenshot. */
#pragma once

#include "runtime/script/tool.h"

typedef struct {
    const char *name;
    int width, height;
    float tolerance; /* how far a pixel's channel may be off, from 0 to 1 */
    float share;     /* of the pixels, that may be off by more */
} itg_expected_picture;

typedef struct itg_picture_judge {
    bool (*judge)(struct itg_picture_judge *judge, itg_expected_picture picture, itg_error *error);
} itg_picture_judge;

/* It also makes os.exit an error, which would otherwise end every test. The judge must outlive the tool. */
void itg_tool_add_expectations(itg_tool *tool, itg_picture_judge *judge);
