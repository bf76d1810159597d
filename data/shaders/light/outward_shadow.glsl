// The share of a lamp that one edge, `extra`, hides from a point beyond it. The shares of an outline's edges add up.
#define lamp argument(0) // the way to it from the origin; 1 if that changes from place to place; its radius
#define least_blur argument(1).x

float share_beside(vec2 towards, float distance_to_lamp, vec2 offset) {
    float half_width = lamp.w * max(dot(towards, offset), 0.0) / distance_to_lamp + least_blur;
    return smoothstep(-1.0, 1.0, (towards.x * offset.y - towards.y * offset.x) / half_width);
}

void main() {
    vec2 towards = lamp.xy - point * lamp.z;
    float away = length(towards) + 1e-6;
    towards /= away;
    color = vec4(max(share_beside(towards, away, extra.xy - point) - share_beside(towards, away, extra.zw - point), 0.0));
}
