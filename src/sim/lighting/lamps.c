/* `light` and `light_volume`. */
#include "sim/lighting/gather.h"

#include "sim/content/layer.h"

/* A directional light is as soft as a lamp this many metres away would be. */
#define SUN_DISTANCE 10.0f
/* The least width of a fade, in cosines or in metres, so that nothing divides by zero. */
#define NARROWEST_FADE 1e-4f

static const char *const kind_names[] = {"point", "spot", "directional", NULL};

static const itg_field light_fields[] = {
    ITG_FIELD(itg_light, kind, ITG_CHOICE, .choices = kind_names,
              .doc = "Whether it shines all round, in a cone, or from far away like the sun."),
    ITG_FIELD(itg_light, color, ITG_COLOR, .doc = "Its colour."),
    ITG_FIELD(itg_light, intensity, ITG_FLOAT, .min = 0, .max = 10000,
              .doc = "Multiplies its colour. At 1, what is right beside it shows in its own colours."),
    ITG_FIELD(itg_light, radius, ITG_FLOAT, .min = 0, .max = 1e6f,
              .doc =
                  "The metres at which it has fallen to nothing. For a directional light, how far along Z shadows go."),
    ITG_FIELD(itg_light, ambient, ITG_FLOAT, .min = 0, .max = 1, .doc = "The share of it that ignores shadows."),
    ITG_FIELD(itg_light, shadows, ITG_BOOL, .doc = "Whether things block it."),
    ITG_FIELD(itg_light, softness, ITG_FLOAT, .min = 0, .max = 10,
              .doc = "The radius of what shines, in metres, which blurs its shadows."),
    ITG_FIELD(itg_light, direction, ITG_VEC3,
              .doc = "The way that a spot or directional light shines, in its node's space."),
    ITG_FIELD(itg_light, cone, ITG_FLOAT, .min = 0, .max = 360, .doc = "A spot's whole width, in degrees."),
    ITG_FIELD(itg_light, cone_fade, ITG_FLOAT, .min = 0, .max = 1, .doc = "The share of that over which it fades out."),
    ITG_FIELD(itg_light, shafts, ITG_FLOAT, .min = 0, .max = 1000, .doc = "How strongly it shows in fog."),
};

static bool check_light(itg_store *store, const void *component, itg_error *error) {
    (void)store;
    const itg_light *light = component;
    return itg_length(light->direction) > 0 || itg_fail(error, "direction: it cannot be zero");
}

const itg_component_type itg_light_type = {
    .name = "light",
    .doc = "A point, spot or directional light, with soft shadows.",
    .size = sizeof(itg_light),
    .defaults = &(const itg_light){.color = {1, 1, 1, 1},
                                   .intensity = 1,
                                   .radius = 10,
                                   .direction = {0, -1, 0},
                                   .cone = 60,
                                   .cone_fade = 0.5f,
                                   .softness = 0.1f,
                                   .shafts = 1,
                                   .shadows = true},
    ITG_FIELDS(light_fields),
    .check = check_light,
};

static const itg_field volume_fields[] = {
    ITG_FIELD(itg_light_volume, size, ITG_VEC3, .min = 0, .doc = "Its whole extents. A z of zero is any depth."),
    ITG_FIELD(itg_light_volume, shade, ITG_FLOAT, .min = 0, .max = 1,
              .doc = "The share of ambient light, directional light and fog that it takes away."),
    ITG_FIELD(itg_light_volume, color, ITG_COLOR, .doc = "The light that it adds."),
    ITG_FIELD(itg_light_volume, intensity, ITG_FLOAT, .min = 0, .max = 10000, .doc = "Multiplies that."),
    ITG_FIELD(itg_light_volume, fade, ITG_FLOAT, .min = 0, .doc = "How many metres outside the box it dies away."),
};

const itg_component_type itg_light_volume_type = {
    .name = "light_volume",
    .doc = "A box of shade or of even light, with soft sides that stay square to the world.",
    .size = sizeof(itg_light_volume),
    .defaults =
        &(const itg_light_volume){.size = {4, 4, 0}, .color = {0, 0, 0, 1}, .intensity = 1, .shade = 0.8f, .fade = 1},
    ITG_FIELDS(volume_fields),
};

bool itg_gathered_pose(const itg_gathering *gathering, itg_node node, itg_affine *pose) {
    const itg_world *world = gathering->world;
    if (!itg_active(world, node) || itg_on_screen(world, node) || !itg_layer_shows(world, node))
        return false;

    *pose =
        gathering->alpha < 1 ? itg_world_matrix_between(world, node, gathering->alpha) : itg_world_matrix(world, node);
    if (gathering->view)
        pose->origin = itg_add(pose->origin, itg_parallax_offset(itg_parallax_of(world, node), gathering->view));
    return itg_vec3_finite(pose->origin);
}

static itg_lamp lamp_of(const itg_light *light, const itg_affine *pose, float sunlight) {
    bool directional = light->kind == ITG_DIRECTIONAL_LIGHT;
    itg_lamp lamp = {
        .directional = directional,
        .shadows = light->shadows && light->ambient < 1,
        .position = pose->origin,
        .direction = itg_normalize(itg_affine_vector(pose, light->direction)),
        .color = itg_scale(itg_linear_color(light->color), light->intensity * (directional ? sunlight : 1)),
        .radius = light->radius,
        .ambient = light->ambient,
        .cos_outer = -3,
        .cos_inner = -2,
        .source = light->softness / (directional ? SUN_DISTANCE : 1),
        .shafts = light->shafts,
    };
    if (light->kind == ITG_SPOT_LIGHT) {
        lamp.cos_outer = itg_direction(light->cone / 2).x;
        lamp.cos_inner =
            itg_max(itg_direction(light->cone / 2 * (1 - light->cone_fade)).x, lamp.cos_outer + NARROWEST_FADE);
    }
    return lamp;
}

static bool reaches(const itg_light *light, itg_vec3 position, itg_aabb area) {
    itg_vec3 nearest = itg_lower(itg_upper(position, area.min), area.max);
    return light->kind == ITG_DIRECTIONAL_LIGHT || itg_length(itg_sub(nearest, position)) < light->radius;
}

static void gather_lights(const itg_gathering *gathering, float sunlight) {
    itg_components all = itg_all(gathering->world, &itg_light_type);
    for (int i = 0; i < all.count; i++) {
        const itg_light *light = (const itg_light *)all.items + i;
        itg_affine pose;
        if (!itg_gathered_pose(gathering, all.nodes[i], &pose) || !reaches(light, pose.origin, gathering->area))
            continue;

        itg_lamp lamp = lamp_of(light, &pose, sunlight);
        lamp.id = all.nodes[i].slot;
        if (itg_luminance(lamp.color) > 0)
            itg_push(&gathering->lighting->lamps, lamp);
    }
}

static void gather_volumes(const itg_gathering *gathering) {
    itg_components all = itg_all(gathering->world, &itg_light_volume_type);
    for (int i = 0; i < all.count; i++) {
        const itg_light_volume *volume = (const itg_light_volume *)all.items + i;
        itg_affine pose;
        if (!itg_gathered_pose(gathering, all.nodes[i], &pose))
            continue;

        itg_vec3 half = itg_scale(volume->size, 0.5f);
        itg_lit_box box = {
            .box = itg_aabb_transform(&pose, (itg_aabb){itg_negate(half), half}),
            .color = itg_scale(itg_linear_color(volume->color), volume->intensity),
            .shade = volume->shade,
            .fade = itg_max(volume->fade, NARROWEST_FADE),
        };
        if (half.z == 0) {
            box.box.min.z = -FLT_MAX;
            box.box.max.z = FLT_MAX;
        }
        if (itg_aabb_overlap(itg_aabb_grow(box.box, box.fade), gathering->area))
            itg_push(&gathering->lighting->boxes, box);
    }
}

void itg_gather_lamps(const itg_gathering *gathering, float sunlight) {
    gather_lights(gathering, sunlight);
    gather_volumes(gathering);
}
