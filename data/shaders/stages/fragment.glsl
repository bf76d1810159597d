// What every shader file is compiled after. Colours are premultiplied by their alpha.
// In a lit pass ITG_LINEAR is defined, and with it any of ITG_MAPPED, ITG_EVEN or ITG_SPATIAL, ITG_BUMPY and ITG_EMISSIVE.
uniform vec4 itg_uniforms[ITG_UNIFORM_COUNT];
uniform sampler2D itg_image;

in vec2 uv;
in vec4 tint;
in vec3 position;
flat in vec4 itg_limits;

out vec4 itg_color;

#define image_size (itg_uniforms[8].xy)
#define time (itg_uniforms[9].x)

vec4 texel(vec2 at) {
    return texture(itg_image, clamp(at, itg_limits.xy, itg_limits.zw));
}

vec4 shade();

#ifdef ITG_LINEAR
uniform sampler2D itg_image1, itg_image2; // the light maps, and the normal map

// sRGB's power of 2.4 from one square root, to within a quarter of a level in 255.
vec3 itg_linear(vec4 color) {
    float coverage = max(max(color.a, 1e-6), min(max(color.r, max(color.g, color.b)), 1.0));
    vec3 straight = color.rgb * (1.0 / coverage), t = straight * (1.0 / 1.055) + 0.055 / 1.055;
    vec3 curve = t * t * (0.07505 + 1.06792 * sqrt(t) - 0.14297 * min(t, 1.0));
    return mix(curve, straight * (1.0 / 12.92), lessThan(straight, vec3(0.04045))) * coverage;
}

// The image's axes are found from how it lies on the screen, so flipped and turned art is lit from the right side.
vec3 itg_normal() {
    vec3 normal = texture(itg_image2, clamp(uv, itg_limits.xy, itg_limits.zw)).xyz * 2.0 - 1.0;
    vec2 uv_x = dFdx(uv), uv_y = dFdy(uv), place_x = dFdx(position.xy), place_y = dFdy(position.xy);
    vec2 right = place_x * uv_y.y - place_y * uv_x.y, up = place_x * uv_y.x - place_y * uv_x.x;
    vec2 lean = normal.x * right / (length(right) + 1e-20) + normal.y * up / (length(up) + 1e-20);
    return vec3(lean * sign(uv_x.x * uv_y.y - uv_x.y * uv_y.x), normal.z);
}

vec3 itg_in_light(vec4 color) {
    vec3 own = itg_linear(color), emitted = vec3(0.0);
#ifdef ITG_EMISSIVE
    // A shader may cut a shape out of what it is given, and then only that shape shines.
    vec4 art = texel(uv);
    emitted = itg_linear(art) * min(color.a / max(art.a, 1e-6), tint.a) * itg_uniforms[10].rgb;
    emitted += own * itg_uniforms[10].a;
#endif
#ifdef ITG_EVEN
    float thickness = exp(-max(position.y - itg_uniforms[12].x, 0.0) * itg_uniforms[12].y);
    vec4 light = vec4(itg_uniforms[11].rgb, exp(-itg_uniforms[11].a * thickness));
#endif
#ifdef ITG_MAPPED
    vec2 at = clamp(position.xy * itg_uniforms[11].xy + itg_uniforms[11].zw, itg_uniforms[12].xy, itg_uniforms[12].zw);
    vec4 light = textureLod(itg_image1, at, 0.0);
#endif
#ifdef ITG_BUMPY
    // A flat normal map changes nothing.
    vec3 bearing = textureLod(itg_image1, at + itg_uniforms[13].xy, 0.0).xyz;
    float brightness = dot(light.rgb, vec3(0.2126, 0.7152, 0.0722)) + 1e-6;
    own *= max(1.0 + dot(itg_normal() - vec3(0.0, 0.0, 1.0), bearing) / brightness, 0.0);
#endif
#if defined(ITG_SPATIAL)
    // Flat art takes light from every side alike. What is added to the picture only fades in fog.
    itg_point here = itg_point(position, vec3(0.0), vec3(0.0), 0.0);
    itg_sum sum = itg_light_on(here, itg_scene.ambient.rgb);
    vec3 fog = itg_scene.fog.rgb * (color.a * itg_uniforms[14].x);
    return mix(fog, own * (sum.direct + sum.ambient) + emitted, itg_clearness(position, sum.open));
#elif defined(ITG_MAPPED) || defined(ITG_EVEN)
    return mix(itg_uniforms[14].rgb * color.a, own * light.rgb + emitted, light.a);
#else
    return own + emitted;
#endif
}
#endif

#ifdef ITG_OCCLUDED
uniform highp sampler2D itg_image1;

// The depths may be of a smaller picture, so what lies on a surface is let through by a few pixels' worth.
bool itg_is_hidden() {
    float solid = textureLod(itg_image1, gl_FragCoord.xy * itg_uniforms[11].xy + itg_uniforms[11].zw, 0.0).r;
    return gl_FragCoord.z - 2.0 * fwidth(gl_FragCoord.z) - 4e-7 > solid;
}
#endif

void main() {
    itg_color = shade();
#ifdef ITG_OCCLUDED
    if (itg_is_hidden())
        discard;
#endif
    itg_color.a = max(itg_color.a, itg_uniforms[9].y);
#ifdef ITG_LINEAR
    itg_color.rgb = itg_in_light(itg_color);
#endif
}
