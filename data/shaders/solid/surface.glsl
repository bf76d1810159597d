// A solid's colour, premultiplied: in the light of a 3D view, in that of a plane of a flat view, or full-bright.
out vec4 color;

#ifdef ITG_SPATIAL
vec3 in_light(vec3 own, vec3 given_off, float alpha) {
    vec2 finish = metal_and_roughness();
    vec3 to_eye = normalize(itg_scene.eye.xyz - position * itg_scene.eye.w);
    itg_point p = itg_point(position, shading_normal(), to_eye, max(finish.y, 0.07));
    itg_sum sum = itg_light_on(p, itg_ambient_on(p.normal));

    float facing = dot(p.normal, to_eye), edge = 1.0 - clamp(facing, 0.0, 1.0), smoothness = 1.0 - finish.y;
    vec3 mirror = mix(vec3(0.04), own, finish.x), way = 2.0 * facing * p.normal - to_eye;
    vec3 reflected = mix(sum.ambient, itg_sky(way, finish.y) * (itg_scene.ambient.a * sum.open), smoothness);
    vec3 sheen = mix(mirror, max(vec3(smoothness), mirror), edge * edge * edge * edge * smoothness);

    // Glass lets through what it would scatter, but still has its highlights.
    float unblocked = occlusion();
    vec3 scattered = own * (0.96 - 0.96 * finish.x) * (sum.direct + sum.ambient * unblocked);
    vec3 light = (scattered + given_off) * alpha + (mirror * sum.shine + sheen * reflected * unblocked) * sqrt(alpha);
    return mix(itg_scene.fog.rgb * alpha, min(light, 200.0), itg_clearness(position, sum.open));
}
#elif defined(ITG_MAPPED)
uniform sampler2D itg_image5;

// What faces the view is as bright as a sprite there would be.
vec3 in_light(vec3 own, vec3 given_off, float alpha) {
    vec2 at = clamp(position.xy * itg_uniforms[11].xy + itg_uniforms[11].zw, itg_uniforms[12].xy, itg_uniforms[12].zw);
    vec4 light = textureLod(itg_image5, at, 0.0);
    vec3 bearing = textureLod(itg_image5, at + itg_uniforms[13].xy, 0.0).xyz, normal = shading_normal();
    float brightness = dot(light.rgb, vec3(0.2126, 0.7152, 0.0722)) + 1e-6;
    float shape = max(1.0 + dot(normal - vec3(0.0, 0.0, 1.0), bearing) / brightness, 0.0);
    shape *= (0.7 + 0.3 * abs(normal.z) + 0.25 * normal.y) * occlusion();
    return mix(itg_uniforms[14].rgb, own * light.rgb * shape + given_off, light.a) * alpha;
}
#elif defined(ITG_HEADLIGHT)
vec3 in_light(vec3 own, vec3 given_off, float alpha) {
    vec3 normal = shading_normal();
    return own * (0.62 + 0.3 * abs(dot(normal, normalize(itg_uniforms[2].xyz))) + 0.15 * normal.y) * alpha;
}
#else
vec3 in_light(vec3 own, vec3 given_off, float alpha) {
    return (own + given_off) * alpha;
}
#endif

void main() {
    vec4 map = art(), own = map * tint;
#ifdef ITG_BLENDED
    float alpha = own.a;
#else
    const float alpha = 1.0;
#endif
#ifdef ITG_DEPTH_ONLY
    color = vec4(0.0);
#else
    color = vec4(in_light(own.rgb, emitted(map.rgb), alpha), alpha);
#endif
#ifdef ITG_MASKED
    if (own.a < factors.z)
        discard;
#endif
}
