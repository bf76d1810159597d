/* For what is mirrored in the canal. The swell is wider and slower towards the eye. */
vec4 shade() {
    float depth = max(-0.3 - position.y, 0.0);
    float swell = sqrt(depth) * 44.0 + sin(position.x * 1.3 + time) * 1.2;
    float wave = sin(swell - time * 2.6) + 0.6 * sin(swell * 2.3 + position.x * 2.1 + time * 3.4);
    return texel(uv + vec2(wave * (0.8 + 1.5 * depth) / image_size.x, 0.0)) * tint;
}
