// The light that the fog scatters along a line of sight, and in alpha that line's depth. Each of three by three pixels
// takes its steps at other points, and light/mist.glsl averages them.
uniform vec4 itg_uniforms[5];
uniform highp sampler2D itg_image; // the scene's depths

in vec3 sight;

out vec4 color;

#define depths itg_uniforms[3].xy
#define texel itg_uniforms[3].zw
#define strength itg_uniforms[4].x
#define sun_strength itg_uniforms[4].y
#define lamp_count int(itg_uniforms[4].z)
#define steps itg_uniforms[4].w

const float SUN_REACH = 40.0;

// The share of a light at a point that a metre of fog there sends to the eye.
float scattering(vec3 place) {
    float thickness = exp(-max(place.y - itg_scene.fog_shape.y, 0.0) * itg_scene.fog_shape.z);
    return itg_scene.fog.a * thickness * itg_clearness(place, 1.0);
}

// The fog's own colour already stands for most of the sun's light, so this shows mainly to one who faces it.
vec3 from_sun(vec3 way, float near, float far, float shift) {
    float sum = 0.0, span = max(min(far, near + SUN_REACH) - near, 0.0);
    for (float i = 0.0; i < steps; i++) {
        float share = (i + shift) / steps;
        vec3 place = itg_scene.eye.xyz + way * (near + span * share * share);
        itg_sum shade = itg_sum(vec3(0.0), vec3(0.0), vec3(0.0), 1.0);
#ifdef ITG_BOXES
        itg_add_boxes(shade, place);
#endif
        sum += itg_sun_share(itg_point(place, vec3(0.0), way, 0.0)) * shade.open * scattering(place) * 2.0 * share;
    }
    float facing = max(dot(way, itg_scene.to_sun.xyz), 0.0);
    return itg_scene.sun_color.rgb * (sum * span / steps * sun_strength * (0.15 + 0.6 * facing * facing * facing));
}

// The steps lie within the lamp's reach, and are shortest where the line passes nearest to it.
vec3 from_lamp(itg_lamp lamp, vec3 way, float near, float far, float shift) {
    vec3 to_lamp = lamp.place.xyz - itg_scene.eye.xyz;
    float nearest = dot(to_lamp, way), miss = max(length(to_lamp - way * nearest), 0.2);
    float chord = sqrt(max(1.0 / max(lamp.place.w * lamp.place.w, 1e-12) - miss * miss, 0.0));
    vec2 ends = vec2(max(near - nearest, -chord), min(far - nearest, chord));
    if (ends.x >= ends.y || lamp.place.w == 0.0 || lamp.map.z == 0.0)
        return vec3(0.0);

    float sum = 0.0, spread = miss + 0.1 * chord;
    vec2 angles = atan(ends / spread);
    for (float i = 0.0; i < steps; i++) {
        float slope = tan(mix(angles.x, angles.y, (i + shift) / steps));
        vec3 place = itg_scene.eye.xyz + way * (nearest + spread * slope);
        float share = itg_lamp_light(lamp, itg_point(place, vec3(0.0), way, 0.0), place - lamp.place.xyz);
        sum += share * scattering(place) * (1.0 + slope * slope);
    }
    return lamp.color.rgb * (sum * spread * (angles.y - angles.x) / steps * lamp.map.z);
}

void main() {
    float depth = 1.0 / (depths.x + depths.y * textureLod(itg_image, gl_FragCoord.xy * texel, 0.0).r);
    vec2 cell = mod(floor(gl_FragCoord.xy), 3.0);
    float shift = (mod(cell.x + cell.y, 3.0) * 3.0 + cell.y + 0.5) / 9.0;

    vec3 way = normalize(sight), light = vec3(0.0);
    float near = itg_scene.fog_shape.x, far = depth * length(sight);
#ifdef ITG_SUN_SHADOW
    light += from_sun(way, near, far, shift);
#endif
    for (int i = 1; i <= lamp_count; i++)
        light += from_lamp(itg_scene.lamps[i], way, near, far, shift);
    color = vec4(min(light * strength, 200.0), min(depth, 6e4));
}
