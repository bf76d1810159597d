/* A game in C may call setlocale, and no file may depend on that. */
#include "core/base/process.h"
#include "support/document.h"
#include "support/gltf.h"

#include <locale.h>

static uint64_t import_both(void) {
    itg_path game = test_game(), art = test_folder();
    test_write(art.text, "wedge.mtl", "newmtl paint\nKd 0.5 0.25 1\n");
    itg_path obj =
        test_write(art.text, "wedge.obj", "mtllib wedge.mtl\nusemtl paint\nv 0 0 0\nv 1.5 0 0\nv 0 2.25 0\nf 1 2 3");
    test_gltf gltf = test_gltf_skinned(TEST_U8);
    test_gltf_set(&gltf, "nodes/1/translation", "[1.5, 2.25, 0]");
    itg_path glb = test_gltf_write(&gltf, art.text, "leg.glb");
    test_gltf_free(&gltf);

    itg_error error;
    itg_import_summary summary;
    assert_ok(itg_import(glb.text, game.text, (itg_import_options){0}, NULL, &error), error);
    assert_ok(itg_import(obj.text, game.text, (itg_import_options){0}, &summary, &error), error);
    assert_vec3_near(summary.extent.max, itg_v3(1.5f, 2.25f, 0), 0);

    itg_engine *engine = test_engine(game.text);
    const itg_model *model = itg_model_latest(engine->library, "models/wedge/wedge.model.json", &error);
    assert_ok(model, error);
    assert_near(model->materials->color.r, 0.7354, 1e-4);
    itg_engine_close(engine);
    return test_hash_folder(game.text);
}

TEST(a_decimal_comma_changes_no_byte_of_a_model) {
    uint64_t plain = import_both();

    itg_path folder = test_folder(), compiled = itg_path_join(folder.text, "de_DE");
    itg_run_program((const char *const[]){"localedef", "-i", "de_DE", "-f", "ISO-8859-1", compiled.text, NULL});
    setenv("LOCPATH", folder.text, 1);
    bool german = setlocale(LC_NUMERIC, "de_DE");
    unsetenv("LOCPATH");
    if (!german)
        skip();

    assert_string_equal(localeconv()->decimal_point, ",");
    uint64_t with_commas = import_both();
    setlocale(LC_NUMERIC, "C");
    require(with_commas == plain);
}
