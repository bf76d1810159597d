// The shader of everything that has an image and names no other.
vec4 shade() {
    return texel(uv) * tint;
}
