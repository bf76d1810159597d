// The shader of everything that has no image and names no other.
vec4 shade() {
    return tint;
}
