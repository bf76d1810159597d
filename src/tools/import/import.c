#include "tools/import/import.h"

#include "core/base/text.h"
#include "device/render/renderer.h"
#include "tools/import/aseprite/sheet.h"
#include "tools/import/install.h"
#include "tools/import/ldtk/convert.h"
#include "tools/import/models/convert.h"
#include "tools/import/sources.h"
#include "tools/import/tiled/convert.h"

static const itg_importer *const importers[] = {&itg_tiled_importer, &itg_ldtk_importer, &itg_aseprite_importer,
                                                &itg_gltf_importer,  &itg_obj_importer,  &itg_fbx_importer,
                                                &itg_blend_importer};

static const itg_importer *importer_for(const char *path, itg_error *error) {
    for (int i = 0; i < ITG_COUNT(importers); i++)
        if (importers[i]->recognises && importers[i]->recognises(path))
            return importers[i];

    itg_buffer known = {0};
    const itg_importer *found = NULL;
    for (int i = 0; i < ITG_COUNT(importers); i++) {
        for (const char *const *suffix = importers[i]->suffixes; *suffix; suffix++) {
            itg_append_format(&known, "%s%s", known.count > 0 ? ", " : "", *suffix);
            if (itg_has_suffix(path, *suffix))
                found = importers[i];
        }
    }
    if (!found)
        itg_error_set(error,
                      "%s: this kind of file cannot be imported; only Tiled maps, LDtk projects, Aseprite sheets and "
                      "3D models can (%s)",
                      path, known.items);
    itg_array_free(&known);
    return found;
}

json_t *itg_inspect(const char *path, itg_error *error) {
    return itg_inspect_with(path, (itg_inspection){0}, error);
}

json_t *itg_inspect_with(const char *path, itg_inspection asked, itg_error *error) {
    const itg_importer *importer = importer_for(path, error);
    if (!importer)
        return NULL;
    if (asked.posed && !importer->inspect_model) {
        itg_error_set(error, "%s: only a model has clips to pose", path);
        return NULL;
    }

    json_t *facts = json_pack("{so* ss}", "file", json_string(path), "kind", importer->kind);
    if (importer->inspect_model ? importer->inspect_model(path, asked, facts, error)
                                : importer->inspect(path, facts, error))
        return facts;
    json_decref(facts);
    return NULL;
}

bool itg_import(const char *path, const char *folder, itg_import_options options, itg_import_summary *summary,
                itg_error *error) {
    const itg_importer *importer = importer_for(path, error);
    if (importer && importer->import)
        return importer->import(path, folder, options, summary, error);

    itg_site site = {0};
    itg_bundle bundle = itg_bundle_new();
    uint64_t stamp = itg_file_stamp(path);
    bool ok = importer && itg_site_open(&site, folder, path, importer->inspect_model, options, error) &&
              importer->convert(path, &site.conversion, &bundle, error) && itg_install(&site, &bundle, error);
    if (ok && site.is_model)
        itg_source_note(folder, site.level.text, path, stamp);
    if (ok && summary)
        *summary = (itg_import_summary){site.level,
                                        site.record != NULL,
                                        (int)json_object_size(site.is_model ? bundle.prefab : bundle.nodes),
                                        bundle.files.count + (int)json_object_size(bundle.tilesets),
                                        site.is_model ? itg_imported_prefab(site.level.text) : (itg_path){""},
                                        bundle.extent,
                                        site.has_level};
    itg_bundle_free(&bundle);
    itg_site_close(&site);
    return ok;
}

static void mirror(itg_image *image) {
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width / 2; x++) {
            uint8_t *left = itg_image_at(image, x, y), *right = itg_image_at(image, image->width - 1 - x, y), held[4];
            memcpy(held, left, sizeof held);
            memcpy(left, right, sizeof held);
            memcpy(right, held, sizeof held);
        }
    }
}

static bool draw_bundle(const itg_bundle *bundle, const itg_engine *engine, itg_image *picture, itg_error *error) {
    itg_renderer *renderer = itg_renderer_new(itg_platform_gl_function, engine->library, error);
    if (!renderer)
        return false;

    /* A view has square pixels, so the world is stretched to suit. It is also drawn in a mirror: art that lies halfway
     * between two pixels goes to the left one in OpenGL, and to the right one in paint programs. */
    itg_rect area = bundle->picture;
    itg_vec3 stretch = {-bundle->pixels_per_metre.x, bundle->pixels_per_metre.y, 1};
    itg_each_child (top, engine->world, ITG_NO_NODE) {
        itg_set_position(engine->world, top, itg_mul(itg_local(engine->world, top).position, stretch));
        itg_set_scale(engine->world, top, itg_mul(itg_local(engine->world, top).scale, stretch));
    }

    itg_view view = itg_flat_view(itg_v2(-area.x - area.width / 2, -area.y - area.height / 2), area.height,
                                  itg_v2(area.width, area.height));
    itg_canvas *canvas = itg_renderer_begin(renderer, (itg_frame){(int)area.width, (int)area.height});
    itg_draw_world(canvas, engine->world, (itg_draw_options){.alpha = 1, .view = &view, .without_parallax = true});
    bool ok = itg_renderer_capture(renderer, picture, error);
    itg_renderer_free(renderer);
    if (ok)
        mirror(picture);
    return ok;
}

bool itg_import_picture(const char *path, itg_platform *platform, itg_log *log, itg_image *picture, itg_error *error) {
    const itg_importer *importer = importer_for(path, error);
    itg_conversion how = {.level = "picture", .folder = "imported", .art_only = true, .log = log};
    itg_bundle bundle = itg_bundle_new();
    if (!importer || !importer->convert(path, &how, &bundle, error)) {
        itg_bundle_free(&bundle);
        return false;
    }

    bool fits = bundle.prefab || itg_image_size_allowed((int)bundle.picture.width, (int)bundle.picture.height, error);
    itg_engine *engine = fits ? itg_bundle_open(&bundle, error) : NULL;
    bool ok = engine && itg_platform_need_graphics(platform, error) &&
              (bundle.prefab ? itg_draw_model : draw_bundle)(&bundle, engine, picture, error);
    if (engine)
        itg_engine_close(engine);
    itg_bundle_free(&bundle);
    return ok || itg_fail_in(error, "%s: cannot draw it", path);
}
