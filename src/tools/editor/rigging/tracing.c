/* The Mesh stage: from a picture to a brush. */
#include "core/assets/outline.h"
#include "core/assets/trace.h"
#include "core/base/text.h"
#include "sim/content/sprite.h"
#include "tools/editor/panels/panels.h"
#include "tools/editor/rigging/rig.h"
#include "tools/editor/selecting.h"

typedef struct {
    float detail, threshold;
    itg_file_list files;
} tracer;

static void release(void *state) {
    itg_file_list_free(&((tracer *)state)->files);
}

static const itg_editor_part part = {sizeof(tracer), release};

static tracer *tracer_of(itg_editor *editor) {
    tracer *state = itg_editor_state(editor, &part);
    if (state->detail == 0)
        *state = (tracer){16, 0.1f};
    return state;
}

static const itg_image *image_at(const itg_editor *editor, const char *path, itg_error *error) {
    itg_blob version = itg_library_latest(editor->engine->library, path, error);
    return version == ITG_MISSING ? NULL : itg_image_from(editor->store, version, path, error);
}

static itg_vec3 texel_of(const itg_brush_mesh *mesh, uint32_t vertex, const itg_image *image) {
    return itg_v3(mesh->vertices[vertex].uv.x * (float)image->width, mesh->vertices[vertex].uv.y * (float)image->height,
                  0);
}

/* The pixels that a mesh shows, and where its largest face says that they lie. */
static bool read_placement(const itg_brush_mesh *mesh, const itg_image *image, itg_tracing *tracing) {
    itg_aabb box = ITG_AABB_EMPTY;
    double largest = 0;
    for (int face = 0; face < mesh->face_count; face++) {
        itg_vec3 texels[3], points[3];
        for (int i = 0; i < 3; i++) {
            texels[i] = texel_of(mesh, mesh->faces[face][i], image);
            points[i] = mesh->vertices[mesh->faces[face][i]].position;
            box = itg_aabb_include(box, texels[i]);
        }
        double area = fabs(itg_winding(texels[0], texels[1], texels[2]));
        itg_affine from = {itg_sub(texels[1], texels[0]), itg_sub(texels[2], texels[0]), {0, 0, 1}, texels[0]}, back;
        itg_affine to = {itg_sub(points[1], points[0]), itg_sub(points[2], points[0]), {0, 0, 1}, points[0]};
        if (area > largest && itg_affine_invert(&from, &back)) {
            largest = area;
            tracing->placement = itg_affine_mul(&to, &back);
        }
    }

    itg_vec3 low = itg_upper(itg_v3(floorf(box.min.x + 0.01f), floorf(box.min.y + 0.01f), 0), itg_v3(0, 0, 0));
    itg_vec3 high = itg_lower(itg_v3(ceilf(box.max.x - 0.01f), ceilf(box.max.y - 0.01f), 0),
                              itg_v3((float)image->width, (float)image->height, 0));
    tracing->source = (itg_rect){low.x, low.y, high.x - low.x, high.y - low.y};
    tracing->placement.origin = itg_affine_point(&tracing->placement, low);
    return largest > 0 && high.x > low.x && high.y > low.y;
}

static bool write_brush(itg_editor *editor, itg_id id, const char *path, const itg_draft *draft, itg_error *error) {
    json_t *sprite = itg_authored_field(editor, id, "sprite", NULL), *mesh = itg_draft_json(draft);
    if (sprite)
        mesh = json_pack("{sosssO*sbsb}", "mesh", mesh, "texture", path, "color", json_object_get(sprite, "tint"),
                         "solid", false, "casts_shadow", false);

    bool written = itg_document_set(editor->document, id, sprite ? "brush" : "brush.mesh", mesh, error) &&
                   (!sprite || itg_document_set(editor->document, id, "sprite", NULL, error));
    json_decref(mesh);
    return written;
}

/* The selected sprite, or else the puppet's mesh. */
static itg_id subject(itg_editor *editor) {
    const itg_puppet *puppet = itg_editor_puppet(editor);
    itg_id selected = editor->owners.count ? editor->owners.items[0] : puppet->root;
    return itg_authored_field(editor, selected, "sprite", NULL) ? selected : puppet->mesh;
}

static bool trace(itg_editor *editor, itg_error *error) {
    itg_id id = subject(editor);
    itg_node node = itg_node_with_id(editor->world, id);
    bool is_sprite = itg_authored_field(editor, id, "sprite", NULL) && itg_get(editor->world, node, &itg_sprite_type);
    const itg_brush_mesh *mesh = itg_puppet_mesh(editor, NULL);
    itg_sprite_look look = {json_string_value(itg_authored_field(editor, id, "brush", "texture"))};
    if (is_sprite)
        look = itg_sprite_look_at(editor->world, node, 0);
    if (!look.image || !*look.image || (!is_sprite && !(mesh && mesh->has_uvs)))
        return itg_fail(error, "select a sprite to trace, or a brush that has a texture and UVs");

    itg_path path = itg_path_join(".", look.image);
    const itg_image *image = image_at(editor, path.text, error);
    itg_tracing tracing = {look.source, look.placement, (int)tracer_of(editor)->detail, tracer_of(editor)->threshold};
    if (!image)
        return false;
    if (!is_sprite && !read_placement(mesh, image, &tracing))
        return itg_fail(error, "the brush's UVs cover none of %s", path.text);

    itg_draft draft = {0};
    bool traced = (itg_trace_image(image, tracing, &draft, error) || itg_fail_in(error, "%s", path.text)) &&
                  write_brush(editor, id, path.text, &draft, error);
    itg_draft_free(&draft);
    itg_editor_refresh(editor);
    return traced && (!itg_puppet_is_bound(editor) || itg_bind_automatically(editor, error));
}

void itg_rig_trace(itg_editor *editor) {
    itg_error error;
    itg_document_begin(editor->document, "Trace");
    itg_editor_finish(editor, trace(editor, &error), &error);
}

/* It stands in the middle of the view, and fills about two thirds of its height. */
void itg_rig_picture(itg_editor *editor, const char *path) {
    itg_error error;
    const itg_image *image = image_at(editor, path, &error);
    if (!image) {
        itg_editor_check(editor, false, &error);
        return;
    }

    itg_id home = itg_editor_home(editor);
    itg_rect room = editor->room;
    itg_vec3 feet = itg_editor_point(editor, home, itg_v2(room.x + room.width / 2, room.y + room.height * 0.85f));
    float height = fabsf(itg_view_pixel_size(&editor->viewport.now.view, feet)) * room.height * 2 / 3;
    json_t *description =
        json_pack("{sss{sssos[fi]}}", "name", itg_path_stem(path).text, "sprite", "image", path, "pixels_per_metre",
                  itg_json_float(itg_max(roundf((float)image->height / itg_max(height, 0.01f)), 1)), "origin", 0.5, 0);

    itg_document_begin(editor->document, "Trace a picture");
    if (itg_editor_add(editor, home, description, feet))
        itg_editor_finish(editor, trace(editor, &error), &error);
    else
        itg_document_cancel(editor->document);
}

/* A click chooses what to trace. */
static const char *press(itg_editor *editor) {
    itg_selection found = {0};
    itg_gesture gesture = {.reach = editor->gesture.reach, .tremble = editor->gesture.tremble};
    itg_gesture_update(&gesture, &editor->viewport.handles, &found, (itg_pointer){editor->pointer.position});
    itg_id id = gesture.hovered.key.owner;
    if (id)
        itg_editor_select_nodes(editor, &id, 1);
    itg_gesture_free(&gesture);
    itg_array_free(&found);
    return NULL;
}

static void draw(itg_editor *editor, itg_canvas *canvas) {
    itg_draw_puppet_wires(editor, canvas, 1);
}

static void show_pictures(itg_editor *editor, tracer *state) {
    const char *folder = itg_library_folder(editor->engine->library);
    if (itg_gui_just_opened() && folder) {
        itg_file_list_free(&state->files);
        state->files = itg_folder_list(folder);
    }

    itg_options options = {0};
    itg_each (path, &state->files)
        if (itg_has_suffix(*path, ".png") || itg_has_suffix(*path, ".tga") || itg_has_suffix(*path, ".gif"))
            itg_push(&options, (itg_option){*path});
    int chosen = itg_show_options(editor, ITG_ICON_SEARCH " Find a picture", &options);
    if (chosen >= 0)
        itg_rig_picture(editor, options.items[chosen].name);
    itg_array_free(&options);
}

static void options(itg_editor *editor) {
    tracer *state = tracer_of(editor);
    if (itg_gui_dropdown_begin(ITG_ICON_IMAGE " Picture", "Begin a character from one of the game's pictures")) {
        show_pictures(editor, state);
        itg_gui_popup_end();
    }
    itg_gui_same_line();
    itg_gui_disable_begin(!subject(editor));
    if (itg_gui_button("Trace", ITG_BUTTON, 0))
        itg_rig_trace(editor);
    itg_gui_tooltip("Make the selected sprite a mesh, or trace the mesh anew", NULL);

    int detail = (int)state->detail;
    itg_gui_same_line();
    itg_gui_text(ITG_TONE_DIM, "Detail");
    itg_gui_same_line();
    itg_gui_next_width(44);
    itg_gui_number("##detail", &state->detail, (itg_gui_range){0.2f, ITG_LEAST_DETAIL, ITG_MAX_DETAIL, true});
    itg_gui_same_line();
    itg_gui_text(ITG_TONE_DIM, "Alpha");
    itg_gui_same_line();
    itg_gui_next_width(48);
    if (itg_gui_number("##alpha", &state->threshold, (itg_gui_range){0.005f, 0, 0.95f}) ||
        detail != (int)state->detail) {
        itg_editor_tweak(editor, "Trace");
        itg_rig_trace(editor);
    }
    itg_gui_disable_end();
}

const itg_rig_hands itg_tracing_hands = {"Mesh", "Choose a picture, or click a sprite and trace it.", press,
                                         .draw = draw, .options = options};
