/* What lights one pass, as plain data: lamps, the shapes that shadow them, and the air. Colours here are linear, and
 * positions are where things appear, parallax included.
 *
 * The functions are the rules of light. The shaders in data/shaders/light/ follow the same ones. */
#pragma once

#include "core/base/array.h"
#include "integral/view.h"

typedef struct {
    bool directional, shadows;
    itg_vec3 position;
    itg_vec3 direction; /* in which it shines; of unit length */
    itg_vec3 color;
    float radius;               /* of its reach; for a directional one, of its shadows' along Z */
    float ambient;              /* the share that ignores shadows */
    float cos_outer, cos_inner; /* of the angles from `direction` at which it ends and is whole; below -1 all round */
    float source;               /* the radius of what shines; for a directional one, as seen from a metre away */
    float shafts;               /* how much it shows in fog */
    uint32_t id;                /* the same from frame to frame, so that its shadow map can be kept */
} itg_lamp;

/* Takes `shade` of the ambient and directional light away, and adds `color`. Both die away over `fade` outside it. */
typedef struct {
    itg_aabb box;
    itg_vec3 color;
    float shade, fade;
} itg_lit_box;

/* The solid side is on its left. */
typedef struct {
    itg_vec2 from, to;
} itg_caster_edge;

typedef struct {
    itg_vec2 corners[3];
} itg_caster_face;

/* A flat shape at `z`. The bounds take in its thickness. */
typedef struct {
    itg_aabb bounds;
    float z;
    int first_edge, edge_count, first_face, face_count;
} itg_caster;

typedef struct {
    itg_vec3 color;
    float density;      /* per metre; zero for no fog */
    float start;        /* how many metres are clear */
    float height, fade; /* above `height` it thins by a factor of e every `fade` metres, unless that is zero */
    float shafts;
} itg_fog;

typedef struct {
    itg_vec3 zenith, horizon, ground;
    float brightness; /* multiplies those, or the panorama */
    float shown;      /* above a half, it is drawn behind a perspective view */
    float light;      /* the share of the ambient light that has the sky's colours and directions */
} itg_sky;

/* The light that a sky sheds on a surface: `mean`, plus each of the others times that part of its normal. */
typedef struct {
    itg_vec3 mean, x, y, z;
} itg_sky_glow;

typedef struct {
    itg_vec3 ambient;
    itg_vec3 exposure; /* multiplies the picture before it is tone mapped */
    float bloom;
    itg_fog fog;
    itg_sky sky;
} itg_atmosphere;

/* Flat things at nearly the same z are lit as one plane. */
typedef struct {
    float low, high;
    bool bumpy; /* something on it has a normal map */
} itg_light_plane;

enum { ITG_MAX_LIGHT_PLANES = 16 };

typedef struct {
    itg_atmosphere atmosphere;
    ITG_ARRAY(itg_lamp) lamps;
    ITG_ARRAY(itg_lit_box) boxes;
    ITG_ARRAY(itg_caster) casters;
    ITG_ARRAY(itg_caster_edge) edges;
    ITG_ARRAY(itg_caster_face) faces;

    const struct itg_texture *sky_image; /* or NULL */

    /* If there is one, this says what is in shadow, in place of the casters. */
    bool (*blocks)(void *context, const itg_lamp *lamp, itg_vec3 point);
    void *context;

    /* Finishing the canvas finds these, from low z to high. */
    itg_light_plane planes[ITG_MAX_LIGHT_PLANES];
    int plane_count;
} itg_lighting;

/* Keeps the memory. */
void itg_lighting_clear(itg_lighting *lighting);
void itg_lighting_free(itg_lighting *lighting);

/* Makes one caster of the edges and faces that have been pushed since the last, if there are any. */
void itg_lighting_close_caster(itg_lighting *lighting, float z, float depth);

/* The index of the plane that lights something drawn at `z`. */
int itg_light_plane_of(const itg_lighting *lighting, float z);

/* The bounds of what a view sees between two depths, as far from its centre as light is worked out. May be empty. */
itg_aabb itg_lit_area(const itg_view *view, float low_z, float high_z);

itg_vec3 itg_linear_color(itg_color color);

static inline float itg_luminance(itg_vec3 color) {
    return itg_dot(color, itg_v3(0.2126f, 0.7152f, 0.0722f));
}

/* Of the panorama, or else of the gradient; times the brightness. */
itg_sky_glow itg_glow_of_sky(const itg_lighting *lighting);

/* All the light at a point. */
itg_vec3 itg_light_at(const itg_lighting *lighting, itg_vec3 point);

/* ---- Shadows. A caster that is level with a lamp throws a shadow outwards, on every plane. Any other throws its own
 * shape on the planes beyond it. ---- */

static inline bool itg_caster_spans(const itg_caster *caster, float z) {
    return caster->bounds.min.z <= z && z <= caster->bounds.max.z;
}

/* From a point towards the lamp, in XY. */
static inline itg_vec2 itg_towards_lamp(const itg_lamp *lamp, itg_vec2 point) {
    return lamp->directional ? itg_scale2(itg_xy(lamp->direction), -1) : itg_sub2(itg_xy(lamp->position), point);
}

/* Only the edges by which light leaves a caster throw shadows, so that its own face is lit. */
static inline bool itg_edge_turns_away(const itg_lamp *lamp, itg_caster_edge edge) {
    return itg_cross2(itg_sub2(edge.to, edge.from), itg_towards_lamp(lamp, edge.from)) > 0;
}

/* Whether the casters that are level with a lamp shadow a plane at `z`. */
bool itg_lamp_shadows_outwards(const itg_lamp *lamp, float z);

/* A caster's point p lands at p * scale + shift, blurred over `blur` metres each way. */
typedef struct {
    float scale, blur;
    itg_vec2 shift;
} itg_projection;

/* False unless the caster lies between the lamp and the plane. */
bool itg_project_caster(const itg_lamp *lamp, const itg_caster *caster, itg_light_plane plane,
                        itg_projection *projection);
