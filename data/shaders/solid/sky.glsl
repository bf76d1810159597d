// What lies behind everything in a perspective view.
in vec3 sight;

out vec4 color;

// The sky is seen through a layer of fog this many metres deep, so it is lost towards the horizon.
const float FOG_DEPTH = 10.0;

void main() {
    vec3 way = normalize(sight), light = itg_sky(way, 0.0);
#ifndef ITG_PANORAMA
    float gap = 1.0 - dot(way, itg_scene.to_sun.xyz), disc = 1.0 - smoothstep(2.0e-4, 3.2e-4, gap);
    float halo = 0.25 / (1.0 + gap * 25.0) + 0.5 / (1.0 + gap * 900.0);
    light += itg_scene.sun_color.rgb * ((disc * 12.0 + halo * 0.6) * smoothstep(-0.03, 0.0, way.y));
#endif
    color = vec4(mix(itg_scene.fog.rgb, light, exp(-itg_scene.fog.a * FOG_DEPTH / max(way.y, 1e-4))), 1.0);
}
