/* Cameras and punctual lights. */
#include "tools/import/models/gltf.h"

#define LUMENS_PER_WATT 683.0f
/* With no range, a lamp reaches to where it gives this share of the light that shows a surface in its own colours. */
#define FAINTEST 0.02f

json_t *itg_gltf_camera(const itg_gltf *gltf, int index) {
    static const char *const types[] = {"perspective", "orthographic", NULL};
    itg_entry camera = itg_gltf_item(gltf, "cameras", index);
    int type = itg_entry_choice(&camera, "type", types);
    itg_entry lens = itg_entry_member(&camera, types[type]);

    json_t *fields = json_object();
    if (type == 0)
        itg_put_number(fields, "fov", itg_clamp((float)itg_degrees(itg_gltf_float(&lens, "yfov", 1)), 0.1f, 179));
    else
        itg_put_number(fields, "height", itg_clamp(2 * fabsf(itg_gltf_float(&lens, "ymag", 1)), 0.001f, 1e6f));

    double nearest = fmin(fmax(itg_entry_number(&lens, "znear", -HUGE_VAL, HUGE_VAL, 0.05), 0.001), 1e5);
    double farthest = fmin(itg_entry_number(&lens, "zfar", -HUGE_VAL, HUGE_VAL, 1e4), 1e6);
    itg_put_number(fields, "near_plane", (float)nearest);
    itg_put_number(fields, "far_plane", (float)fmax(farthest, 2 * nearest));
    return fields;
}

/* glTF has lux and candela, but many exporters write Blender's watts, which are 683 times smaller. No scene is lit by a
 * sun of 100 watts a square metre or by a lamp of 2000, so the size tells which was meant. */
static float radiance_of(float intensity, bool sun) {
    return intensity >= (sun ? 100.0f : 2000.0f) ? intensity / LUMENS_PER_WATT : sun ? intensity : intensity / 12.57f;
}

/* Our lamps fade to nothing at a radius, and not by the square of the distance. The two agree a quarter of the way. */
static void put_strength(json_t *fields, const itg_entry *light, bool sun) {
    float strength = radiance_of(itg_max(itg_gltf_float(light, "intensity", 1), 0), sun) / (float)ITG_PI;
    if (sun) {
        itg_put_number(fields, "intensity", itg_min(sqrtf(strength), 1.5f));
        return;
    }

    float range = itg_gltf_float(light, "range", 0);
    float radius = range > 0 ? itg_min(range, 1e4f) : itg_clamp(sqrtf(strength / FAINTEST), 4, 100);
    itg_put_number(fields, "radius", radius);
    itg_put_number(fields, "intensity", itg_clamp(32 * strength / (radius * radius), strength > 0 ? 0.5f : 0, 8));
}

json_t *itg_gltf_light(const itg_gltf *gltf, const itg_entry *use) {
    static const char *const types[] = {"point", "spot", "directional", NULL};
    itg_entry all = itg_gltf_extension(&gltf->root, "KHR_lights_punctual");
    int count = itg_entry_count(&all, "lights"), index = (int)itg_entry_whole(use, "light", 0, INT32_MAX, 0);
    if (index >= count)
        itg_entry_fail(use, "light: there is no lights[%d]; the file has %d", index, count);
    itg_entry light = itg_entry_item(&all, "lights", index), spot = itg_entry_member(&light, "spot");
    int type = itg_entry_choice(&light, "type", types);

    float color[3] = {1, 1, 1};
    itg_gltf_floats(&light, "color", 3, color);
    json_t *fields = json_pack("{ss}", "kind", types[type]);
    itg_put_color(fields, "color", itg_color_from_linear(color, 1));
    put_strength(fields, &light, type == 2);
    if (type != 0)
        itg_put_vec3(fields, "direction", itg_v3(0, 0, -1));
    if (type == 1) {
        float outer = itg_clamp(itg_gltf_float(&spot, "outerConeAngle", (float)ITG_PI / 4), 0.001f, (float)ITG_PI / 2);
        itg_put_number(fields, "cone", (float)itg_degrees(2 * outer));
        itg_put_number(fields, "cone_fade", itg_clamp(1 - itg_gltf_float(&spot, "innerConeAngle", 0) / outer, 0, 1));
    }
    return fields;
}
