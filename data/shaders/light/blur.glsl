// One step of the bloom, to a smaller picture or a larger one.
#define reach argument(0).xy
#define exposure argument(1).rgb

vec3 tap(vec2 offset) {
    return textureLod(itg_image, point + offset * reach, 0.0).rgb;
}

void main() {
    vec3 mean = 0.25 * (tap(vec2(-1.0, -1.0)) + tap(vec2(1.0, -1.0)) + tap(vec2(-1.0, 1.0)) + tap(vec2(1.0, 1.0)));
#ifdef EXCESS
    // Only what is brighter than white spreads, and the limit keeps one spark from flooding the picture.
    mean = min(mean, 6e4) * exposure;
    float peak = max(max(mean.r, mean.g), max(mean.b, 1.0));
    mean *= min(peak - 1.0, 16.0) / peak;
#endif
    color = vec4(mean, 0.0);
}
