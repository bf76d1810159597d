// Adds the small picture of solid/shafts.glsl to the scene. It averages three by three of its pixels, passing over
// those of another depth, so that a shaft does not spill on to what stands before it.
#define depths argument(0).xy

void main() {
    float depth = min(1.0 / (depths.x + depths.y * textureLod(itg_image1, point, 0.0).r), 6e4);
    ivec2 size = textureSize(itg_image2, 0);
    vec2 corner = point * vec2(size) - 1.5, part = fract(corner);

    vec4 sum = vec4(0.0);
    for (int i = 0; i < 16; i++) {
        ivec2 offset = ivec2(i % 4, i / 4), at = ivec2(floor(corner)) + offset;
        at += 3 * (ivec2(lessThan(at, ivec2(0))) - ivec2(greaterThanEqual(at, size)));
        vec4 air = texelFetch(itg_image2, clamp(at, ivec2(0), size - 1), 0);
        vec2 cover = min(min(vec2(offset) + 1.0 - part, 3.0 - vec2(offset) + part), 1.0);
        float gap = abs(air.a - depth) / min(air.a, depth);
        sum += vec4(air.rgb, 1.0) * (cover.x * cover.y / (1.0 + 60.0 * min(gap * gap, 1e4)));
    }
    color = textureLod(itg_image, point, 0.0) + vec4(sum.rgb / sum.a, 0.0);
}
