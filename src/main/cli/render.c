#include "device/platform/platform.h"
#include "main/cli/commands.h"
#include "tools/import/import.h"

static int run(const itg_arguments *arguments) {
    itg_error error;
    itg_log log = {.echo = stderr};
    itg_image picture = {0};
    itg_platform *platform = itg_platform_open((itg_platform_def){.headless = true}, &error);
    bool ok = itg_import_picture(itg_operand(arguments, 0), platform, &log, &picture, &error) &&
              itg_image_save(&picture, itg_operand(arguments, 1), &error);

    itg_image_free(&picture);
    itg_platform_close(platform);
    itg_log_clear(&log);
    return ok ? ITG_SUCCESS : itg_bad_content(&error);
}

const itg_command itg_render_command = {
    .name = "render",
    .operands = "FILE OUT.png",
    .summary = "Draw a map or a model with the engine's renderer",
    .details =
        "A map's picture shows the visible tile layers, image layers and tile objects on a transparent background,\n"
        "with no parallax, shapes or text, pixel for pixel. A model is framed and lit. It needs no display.",
    .run = run,
};
