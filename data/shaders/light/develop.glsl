// From linear light to the screen's colours.
#define exposure argument(0).rgb
#define bloom argument(0).a

// Light is left as it is up to the knee. Above it, all three channels are squeezed alike, which keeps the hue, and
// what is very bright pales towards white.
vec3 tone_mapped(vec3 light) {
    const float knee = 0.75;
    float peak = max(max(light.r, light.g), max(light.b, 1e-6));
    float excess = max(peak - knee, 0.0);
    float squeezed = min(peak, knee) + (1.0 - knee) * excess / (excess + 1.0 - knee);
    float kept = 1.0 / (1.0 + 0.12 * max(peak - 1.0, 0.0));
    return squeezed * (1.0 - kept + light * (kept / peak));
}

// sRGB's power of 1 / 2.4 from square roots, to within a quarter of a level in 255.
vec3 encoded(vec3 light) {
    vec3 second = sqrt(light), fourth = sqrt(second), eighth = sqrt(fourth);
    vec3 curve = 0.662002687 * second + 0.684122060 * fourth - 0.323583601 * eighth - 0.0225411470 * light;
    return mix(curve, 12.92 * light, lessThan(light, vec3(0.0031308)));
}

void main() {
    vec4 scene = textureLod(itg_image, point, 0.0);
    vec3 light = clamp(scene.rgb, 0.0, 6e4) * exposure;
#ifdef BLOOM
    light += textureLod(itg_image1, point, 0.0).rgb * bloom;
#endif
#ifdef TRANSLUCENT
    float alpha = clamp(scene.a, 1e-4, 1.0);
    color = vec4(encoded(tone_mapped(light / alpha)), 1.0) * alpha;
#else
    color = vec4(encoded(tone_mapped(light)), 1.0);
#endif
}
