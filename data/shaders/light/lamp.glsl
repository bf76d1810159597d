// One lamp's light on one plane. `point` counts from the lamp. itg_light_at in core/draw/lighting.c is its twin.
#define light argument(0) // its colour, and the share of that which shadows take away
#define lamp argument(1)  // the way to it from the origin; w is 1 if that changes from place to place
#define cone argument(2).xy
#define inverse_radius argument(2).z
#define axis argument(3).xyz
#define outward_placement argument(4)
#define outward_limits argument(5)
#define projected_placement argument(6)
#define projected_limits argument(7)
#define blur argument(8).xy

float mask(vec2 at, vec4 limits) {
    return textureLod(itg_image, clamp(at, limits.xy, limits.zw), 0.0).r;
}

float ring(vec2 at, vec2 spoke) {
    vec2 one_way = blur * spoke, other_way = blur * vec2(spoke.y, -spoke.x);
    return mask(at + one_way, projected_limits) + mask(at - one_way, projected_limits) +
           mask(at + other_way, projected_limits) + mask(at - other_way, projected_limits);
}

float unshadowed() {
    float share = 1.0;
#ifdef OUTWARD
    share -= mask(point * outward_placement.xy + outward_placement.zw, outward_limits);
#endif
#ifdef PROJECTED
    vec2 at = point * projected_placement.xy + projected_placement.zw;
    share *= 1.0 - 0.125 * (ring(at, vec2(0.34, 0.82)) + ring(at, vec2(0.42, 0.17)));
#endif
    return 1.0 - (1.0 - share) * light.a;
}

void main() {
    vec3 towards = lamp.xyz - vec3(point, 0.0) * lamp.w;
    float away = length(towards) + 1e-6;
    towards /= away;

    float left = max(1.0 - away * inverse_radius, 0.0);
    vec3 arriving = light.rgb * (left * left * smoothstep(cone.x, cone.y, -dot(towards, axis)) * unshadowed());
#ifdef BEARING
    color = vec4(vec3(towards.xy, abs(towards.z)) * dot(arriving, vec3(0.2126, 0.7152, 0.0722)), 0.0);
#else
    color = vec4(arriving, 0.0);
#endif
}
