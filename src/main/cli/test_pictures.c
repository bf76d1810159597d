#include "main/cli/test_pictures.h"

#include "core/assets/image.h"

#include <stdlib.h>

#define KEPT_FOLDER "tests/screenshots"
#define SCRATCH_FOLDER ".integral/screenshots"

static itg_path path_of(const char *game, const char *folder, const char *name, const char *suffix) {
    itg_path file;
    snprintf(file.text, sizeof file.text, "%s/%s%s", folder, name, suffix);
    return itg_path_join(game, file.text);
}

static bool make_folder_for(itg_path file, itg_error *error) {
    return itg_folder_make(itg_path_folder(file.text).text, error);
}

/* Turns `seen` into a dim grey copy in which the pixels that differ are red. Returns how many do. */
static int mark_differences(itg_image *seen, const itg_image *kept, float tolerance) {
    int differing = 0;
    for (int i = 0; i < seen->width * seen->height; i++) {
        uint8_t *pixel = seen->pixels + (size_t)i * 4;
        int widest = 0;
        for (int channel = 0; channel < 4; channel++)
            widest = itg_maxi(widest, abs(pixel[channel] - kept->pixels[(size_t)i * 4 + (size_t)channel]));

        bool differs = (float)widest > tolerance * 255;
        uint8_t grey = (uint8_t)((pixel[0] + pixel[1] + pixel[2]) / 6);
        memcpy(pixel, differs ? (uint8_t[]){255, 32, 32, 255} : (uint8_t[]){grey, grey, grey, 255}, 4);
        differing += differs;
    }
    return differing;
}

static bool compare_images(itg_image *seen, const itg_image *kept, itg_expected_picture picture, const char *diff,
                           itg_error *error) {
    if (seen->width != kept->width || seen->height != kept->height)
        return itg_fail(error, "it is %dx%d, but the test asks for %dx%d", kept->width, kept->height, seen->width,
                        seen->height);

    int differing = mark_differences(seen, kept, picture.tolerance);
    int allowed = (int)(picture.share * (float)(seen->width * seen->height));
    return differing <= allowed ||
           (itg_image_save(seen, diff, error) &&
            itg_fail(error, "%d pixels differ, where %d may; they are red in %s", differing, allowed, diff));
}

static bool compare_files(const char *seen_path, const char *kept_path, itg_expected_picture picture, const char *diff,
                          itg_error *error) {
    if (!itg_is_file(kept_path))
        return itg_fail(error, "%s: there is no such picture yet", kept_path);

    itg_image seen = {0}, kept = {0};
    bool alike = itg_image_load(seen_path, &seen, error) && itg_image_load(kept_path, &kept, error) &&
                 (compare_images(&seen, &kept, picture, diff, error) || itg_fail_in(error, "%s", kept_path));
    itg_image_free(&seen);
    itg_image_free(&kept);
    return alike;
}

static bool judge(itg_picture_judge *self, itg_expected_picture picture, itg_error *error) {
    const itg_picture_keeper *keeper = (itg_picture_keeper *)self;
    const char *game = itg_library_folder(itg_app_engine(keeper->app)->library);
    if (!*picture.name || !itg_path_stays_inside(picture.name))
        return itg_fail(error, "'%s' cannot name a picture in " KEPT_FOLDER, picture.name);

    itg_path kept = path_of(game, KEPT_FOLDER, picture.name, ".png");
    itg_path seen = path_of(game, SCRATCH_FOLDER, picture.name, ".png");
    itg_path diff = path_of(game, SCRATCH_FOLDER, picture.name, ".diff.png");
    if (!make_folder_for(seen, error) || !itg_file_remove(diff.text, error) ||
        !itg_app_screenshot(keeper->app, seen.text, picture.width, picture.height, error))
        return false;

    itg_error cause;
    if (compare_files(seen.text, kept.text, picture, diff.text, &cause))
        return itg_file_remove(seen.text, error);
    if (!keeper->update)
        return itg_fail(error, "%s\nThe game now looks like %s; --update keeps that", cause.message, seen.text);

    printf("updated %s\n", kept.text);
    return make_folder_for(kept, error) && itg_file_move(seen.text, kept.text, error);
}

itg_picture_keeper itg_keep_pictures(itg_app *app, bool update) {
    return (itg_picture_keeper){{judge}, app, update};
}
