/* FBX and .blend: `assimp` or `blender` writes glTF into a temporary folder, and that is read. */
#include "core/base/hash.h"
#include "core/base/process.h"
#include "core/base/text.h"
#include "tools/import/models/scene.h"

#include <stdlib.h>

/* The paths follow "--" on the command line, so no name is ever read as Python. */
#define BLENDER_SCRIPT                                                                                                 \
    "import bpy, sys\n"                                                                                                \
    "source, out = sys.argv[-2:]\n"                                                                                    \
    "if source.lower().endswith('.blend'):\n"                                                                          \
    "    bpy.ops.wm.open_mainfile(filepath=source, load_ui=False, use_scripts=False)\n"                                \
    "else:\n"                                                                                                          \
    "    bpy.ops.wm.read_factory_settings(use_empty=True)\n"                                                           \
    "    bpy.ops.import_scene.fbx(filepath=source)\n"                                                                  \
    "bpy.ops.export_scene.gltf(filepath=out, export_format='GLB', export_apply=True, export_extras=True,\n"            \
    "                          export_cameras=True, export_lights=True)\n"

static itg_path temporary_folder(void) {
    itg_path base = itg_path_variable(itg_path_variable("TMPDIR").text[0] ? "TMPDIR" : "TEMP");
    itg_random random = itg_random_from_system();
    char name[64];
    snprintf(name, sizeof name, "integral-%s", itg_id_print(itg_random_bits(&random)).text);
    return itg_path_join(base.text[0] ? base.text : "/tmp", name);
}

static bool convert(const char *path, const char *out, itg_error *error) {
    /* A name that begins with a dash must not pass for an option. */
    itg_path source;
    snprintf(source.text, sizeof source.text, "%s%s", *path == '-' ? "./" : "", path);
    const char *const assimp[] = {"assimp", "export", source.text, out, "-fglb2", "-tri", "-jiv", "-embtex", NULL};
    const char *const blender[] = {"blender",
                                   "--background",
                                   "--factory-startup",
                                   "--python-exit-code",
                                   "1",
                                   "--python-expr",
                                   BLENDER_SCRIPT,
                                   "--",
                                   source.text,
                                   out,
                                   NULL};
    bool blend = itg_has_suffix(path, ".blend");
    const char *const *commands[] = {blend ? blender : assimp, blend ? assimp : blender}, *tried = NULL;
    for (int i = 0; i < ITG_COUNT(commands); i++) {
        int status = itg_run_program(commands[i]);
        if (status == 0 && itg_is_file(out))
            return true;
        if (status >= 0 && status != 127 && !tried)
            tried = commands[i][0];
    }

    if (!tried)
        return itg_fail(error,
                        "%s: reading it takes the `%s` or the `%s` command, and neither is installed or would "
                        "run; install one, or export the model as glTF",
                        path, commands[0][0], commands[1][0]);
    return itg_fail(error, "%s: `%s` could not convert it; export the model as glTF%s", path, tried,
                    blend && tried != blender[0] ? ", or install `blender`" : "");
}

bool itg_read_foreign(itg_scene *scene, const char *path, itg_error *error) {
    if (!itg_is_file(path))
        return itg_fail(error, "%s: there is no such file", path);

    itg_path folder = temporary_folder(), out = itg_path_join(folder.text, "converted.glb");
    bool ok =
        itg_folder_make(folder.text, error) && convert(path, out.text, error) && itg_read_gltf(scene, out.text, error);
    itg_file_remove(folder.text, NULL);
    return ok;
}
