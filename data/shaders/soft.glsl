// A spot that fades to nothing where uv is 1 from the origin: a drop, a flake or a particle.
vec4 shade() {
    float inside = max(1.0 - dot(uv, uv), 0.0);
    return tint * (inside * inside);
}
