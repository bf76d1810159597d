// The share of a lamp that one edge, `extra`, hides from a point. The shares of an outline's edges add up.
#define lamp argument(0) // the way to it from the origin; 1 if that changes from place to place; its radius
#define texel argument(1).x

float leftward(vec2 direction, vec2 offset) {
    return direction.x * offset.y - direction.y * offset.x;
}

void main() {
    vec2 towards = lamp.xy - point * lamp.z;
    float away = length(towards) + 1e-6;
    towards /= away;

    // Of the edge's two ends, on the way to the lamp.
    vec2 from = extra.xy - point, to = extra.zw - point;
    vec2 ahead = vec2(dot(towards, from), dot(towards, to)), aside = vec2(leftward(towards, from), leftward(towards, to));
    vec2 beside = smoothstep(-1.0, 1.0, aside / (max(ahead, 0.0) * (lamp.w / away) + 0.75 * texel));

    // The shadow fades in over the last texel of the caster, so that it has no steps and no gap where it begins.
    float inside = leftward(normalize(extra.zw - extra.xy), -from) / texel;
    float begun = min(ahead.x, ahead.y) > 0.0 ? 1.0 : clamp(1.0 - inside, 0.0, 1.0);
    color = vec4(max(beside.x - beside.y, 0.0) * begun);
}
