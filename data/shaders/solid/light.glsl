// The light of a 3D view, for solids, flat art and the sky. src/device/render/scene_light.h has the block's twin.
struct itg_lamp {
    vec4 place; // and 1 / its radius
    vec4 color; // and the share of that which shadows take away
    vec4 axis;  // and the cosine at which its cone ends
    vec4 shape; // 1 / the width of the cone's fade; its shadow's blur in texels; its map's zoom, and side in UVs
    vec4 map;   // the corner of its block of the atlas; how much it shows in fog
};

struct itg_box {
    vec4 low, high; // and its fade; and its shade
    vec4 color;
};

layout(std140) uniform itg_scene_block {
    vec4 eye;       // or, with a w of 0, the way to it
    vec4 ahead;     // the row that gives a point's depth
    vec4 cell_grid; // cells a pixel each way; the depth of the first slice; slices squared a metre
    vec4 ambient;   // and how much of the sky's own brightness reflections have
    vec4 ambient_slopes[3];
    vec4 zenith, horizon, ground; // the w of each: the sky's brightness; the panorama's levels; the number of boxes
    vec4 fog, fog_shape;          // its colour and density; its start, its height and 1 / its fade
    vec4 sun_color, to_sun;       // and the share that shadows take away; and their blur in metres
    vec4 sun_rows[3];
    vec4 cascades[3]; // the centre, 1 / the half width, and a texel in metres
    itg_box boxes[8];
    itg_lamp lamps[128];
} itg_scene;

uniform highp sampler2DShadow itg_image5;
uniform highp sampler2D itg_image6; // each cell's lamps
uniform sampler2D itg_image7;       // the panorama

const float ITG_TEXEL = 1.0 / 4096.0, ITG_CASCADE_SIDE = 1360.0 * ITG_TEXEL, ITG_SHADOW_NEAR = 0.05;

// Flat art has a zero normal.
struct itg_point {
    vec3 place, normal, to_eye;
    float roughness;
};

struct itg_sum {
    vec3 direct, shine, ambient;
    float open; // the share of the sky's light that no volume takes away
};

float itg_shadow(vec3 at, float blur) {
#ifdef ITG_SOFT_SHADOWS
    vec2 near = vec2(0.55, 0.2) * (blur * ITG_TEXEL), far = vec2(0.55, 1.15) * (blur * ITG_TEXEL);
    return 0.125 * (texture(itg_image5, at + vec3(near, 0.0)) + texture(itg_image5, at - vec3(near, 0.0)) +
                    texture(itg_image5, at + vec3(-near.y, near.x, 0.0)) +
                    texture(itg_image5, at + vec3(near.y, -near.x, 0.0)) + texture(itg_image5, at + vec3(far, 0.0)) +
                    texture(itg_image5, at - vec3(far, 0.0)) + texture(itg_image5, at + vec3(-far.y, far.x, 0.0)) +
                    texture(itg_image5, at + vec3(far.y, -far.x, 0.0)));
#else
    return texture(itg_image5, at);
#endif
}

// A point is looked up from this many texels off its surface, which keeps it out of its own shadow.
float itg_lift(float blur) {
#ifdef ITG_SOFT_SHADOWS
    return 0.8 + 1.3 * blur;
#else
    return 1.0;
#endif
}

float itg_reach_in(vec4 cascade, vec2 at) {
    vec2 off = abs(at - cascade.xy);
    return max(off.x, off.y) * cascade.z;
}

float itg_sun_share(itg_point p) {
#ifdef ITG_SUN_SHADOW
    mat3x4 rows = mat3x4(itg_scene.sun_rows[0], itg_scene.sun_rows[1], itg_scene.sun_rows[2]);
    vec3 at = vec4(p.place, 1.0) * rows;
    bool first = itg_reach_in(itg_scene.cascades[0], at.xy) < 0.98;
    bool second = itg_reach_in(itg_scene.cascades[1], at.xy) < 0.98;
    vec4 cascade = first ? itg_scene.cascades[0] : second ? itg_scene.cascades[1] : itg_scene.cascades[2];
    float index = first ? 0.0 : second ? 1.0 : 2.0;

    float blur = clamp(itg_scene.to_sun.w / cascade.w, 1.0, 3.5);
    float strength = first || second ? 1.0 : clamp((0.98 - itg_reach_in(cascade, at.xy)) * 12.0, 0.0, 1.0);
    at += vec4(p.normal * (cascade.w * itg_lift(blur)), 0.0) * rows;
    vec2 uv = ((at.xy - cascade.xy) * (0.5 * cascade.z) + vec2(0.5 + index, 0.5)) * ITG_CASCADE_SIDE;
    return 1.0 - (1.0 - itg_shadow(vec3(uv, at.z), blur)) * strength * itg_scene.sun_color.a;
#else
    return 1.0;
#endif
}

// A lamp's block holds six faces, about a frame that turns with its axis. A narrow spot has just the first, zoomed.
float itg_lamp_share(itg_lamp lamp, itg_point p, vec3 offset, float away) {
#ifdef ITG_LAMP_SHADOWS
    float blur = lamp.shape.y, zoom = lamp.shape.z, side = lamp.shape.w;
    offset += p.normal * (away * 2.0 * ITG_TEXEL / (zoom * side) * itg_lift(blur));

    vec3 axis = lamp.axis.xyz;
    float up = axis.z >= 0.0 ? 1.0 : -1.0, a = -1.0 / (up + axis.z), b = axis.x * axis.y * a;
    vec3 v = vec3(dot(offset, vec3(1.0 + up * axis.x * axis.x * a, up * b, -up * axis.x)) * zoom,
                  dot(offset, vec3(b, up + axis.y * axis.y * a, -axis.y)) * zoom, dot(offset, axis));

    vec3 size = abs(v);
    vec4 face = size.z >= max(size.x, size.y) ? vec4(v, 0.0) : size.x >= size.y ? vec4(v.yzx, 1.0) : vec4(v.zxy, 2.0);
    float inverse = 1.0 / max(abs(face.z), 1e-6);
    vec2 uv = lamp.map.xy + (face.xy * (inverse * 0.48) + vec2(0.5 + face.w, face.z < 0.0 ? 1.5 : 0.5)) * side;
    return 1.0 - (1.0 - itg_shadow(vec3(uv, 1.0 - ITG_SHADOW_NEAR * inverse), blur)) * lamp.color.a;
#else
    return 1.0;
#endif
}

// The share of a lamp's colour that reaches a point at an offset from it.
float itg_lamp_light(itg_lamp lamp, itg_point p, vec3 offset) {
    float away = length(offset) + 1e-6, left = max(1.0 - away * lamp.place.w, 0.0);
    float cone = clamp((dot(offset, lamp.axis.xyz) / away - lamp.axis.w) * lamp.shape.x, 0.0, 1.0);
    return left * left * cone * cone * (3.0 - 2.0 * cone) * itg_lamp_share(lamp, p, offset, away);
}

// GGX, with the rest of Cook and Torrance's terms folded into one, after Kelemen and Szirmay-Kalos.
void itg_add_light(inout itg_sum sum, itg_point p, vec3 towards, vec3 light) {
    if (p.roughness == 0.0) {
        sum.direct += light;
        return;
    }
    light *= max(dot(p.normal, towards), 0.0);
    vec3 between = towards + p.to_eye;
    float length_squared = max(dot(between, between), 1e-6), along = dot(p.normal, between);
    float alpha = p.roughness * p.roughness, alpha_squared = alpha * alpha;
    float spread = along * along / length_squared * (alpha_squared - 1.0) + 1.00001;
    sum.direct += light;
    sum.shine += light * (alpha_squared / (spread * spread * max(0.25 * length_squared, 0.1) * (4.0 * alpha + 2.0)));
}

// Both loops test at their ends, as a software rasteriser runs the whole body once more for a test at the start.
void itg_add_boxes(inout itg_sum sum, vec3 place) {
    int i = 0;
    do {
        itg_box box = itg_scene.boxes[i];
        float share = 1.0 - smoothstep(0.0, box.low.w, distance(place, clamp(place, box.low.xyz, box.high.xyz)));
        sum.open *= 1.0 - box.high.w * share;
        sum.ambient = sum.ambient * (1.0 - box.high.w * share) + box.color.rgb * share;
    } while (++i < int(itg_scene.ground.w));
}

// A cell lists its lamps from 1 and ends in 0. Lamp 0 is dark.
void itg_add_lamps(inout itg_sum sum, itg_point p) {
    float slice = sqrt(max(dot(vec4(p.place, 1.0), itg_scene.ahead) - itg_scene.cell_grid.z, 0.0) * itg_scene.cell_grid.w);
    ivec3 cell = ivec3(min(vec3(gl_FragCoord.xy * itg_scene.cell_grid.xy, slice), vec3(15.0, 8.0, 15.0)));
    ivec2 at = ivec2(cell.x * 32, cell.z * 9 + cell.y);
    int index = int(texelFetch(itg_image6, at, 0).r * 255.0 + 0.5);
    do {
        itg_lamp lamp = itg_scene.lamps[index];
        vec3 offset = p.place - lamp.place.xyz;
        itg_add_light(sum, p, offset / -(length(offset) + 1e-6), lamp.color.rgb * itg_lamp_light(lamp, p, offset));

        at.x++;
        index = int(texelFetch(itg_image6, at, 0).r * 255.0 + 0.5);
    } while (index != 0);
}

itg_sum itg_light_on(itg_point p, vec3 ambient) {
    itg_sum sum = itg_sum(vec3(0.0), vec3(0.0), ambient, 1.0);
#ifdef ITG_BOXES
    itg_add_boxes(sum, p.place);
#endif
    itg_add_light(sum, p, itg_scene.to_sun.xyz, itg_scene.sun_color.rgb * (itg_sun_share(p) * sum.open));
#ifdef ITG_LAMPS
    itg_add_lamps(sum, p);
#endif
    return sum;
}

vec3 itg_ambient_on(vec3 normal) {
    mat3 slopes = mat3(itg_scene.ambient_slopes[0].rgb, itg_scene.ambient_slopes[1].rgb, itg_scene.ambient_slopes[2].rgb);
    return max(itg_scene.ambient.rgb + slopes * normal, 0.0);
}

// The share of a point that shows through the fog.
float itg_clearness(vec3 place, float open) {
    float depth = itg_scene.eye.w > 0.0 ? distance(place, itg_scene.eye.xyz) : dot(vec4(place, 1.0), itg_scene.ahead);
    float thickness = exp(-max(place.y - itg_scene.fog_shape.y, 0.0) * itg_scene.fog_shape.z);
    return exp(-itg_scene.fog.a * max(depth - itg_scene.fog_shape.x, 0.0) * thickness * open);
}

vec3 itg_sky(vec3 way, float roughness) {
#ifdef ITG_PANORAMA
    vec2 uv = vec2(atan(way.x, -way.z + 1e-12) * 0.15915494 + 0.5, acos(clamp(way.y, -1.0, 1.0)) * 0.31830989);
    vec3 color = textureLod(itg_image7, uv, itg_scene.horizon.w * sqrt(roughness)).rgb;
    return color * (color * (color * 0.305306011 + 0.682171111) + 0.012522878) * itg_scene.zenith.w;
#else
    float low = 1.0 - max(way.y, 0.0), sunk = clamp(-way.y / (0.06 + roughness), 0.0, 1.0);
    vec3 above = mix(itg_scene.zenith.rgb, itg_scene.horizon.rgb, low * low * low * low);
    return mix(above, itg_scene.ground.rgb, sunk * (2.0 - sunk)) * itg_scene.zenith.w;
#endif
}
