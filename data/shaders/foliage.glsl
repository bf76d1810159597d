// Cuts out a pointed lens that runs from uv.y = 0 to LENS_LENGTH, with edges one pixel soft. A leaf is the whole lens.
// A stem is a part near its point, where the sides are straight. src/sim/weather/growth.c has the same length.
const float LENS_LENGTH = 4096.0;

vec4 shade() {
    float along = uv.y / LENS_LENGTH;
    float inside = uv.y * (1.0 - along) - abs(uv.x);
    float pixel = fwidth(uv.x) + abs(1.0 - 2.0 * along) * fwidth(uv.y);
    return tint * clamp(1.3 * inside / max(pixel, 1e-6), 0.0, 1.0);
}
