// Reads a solid's material. surface.glsl is compiled after it.
uniform vec4 itg_uniforms[25];
uniform sampler2D itg_image, itg_image1, itg_image2, itg_image3, itg_image4;

in vec3 position, surface_normal;
in vec4 tint;
in vec2 color_uv, metal_uv, normal_uv, occlusion_uv, emissive_uv;

#define factors itg_uniforms[4]  // metallic, roughness, the least alpha that shows, and the normal map's strength
#define emission itg_uniforms[5] // and the occlusion map's strength
#define glow itg_uniforms[6].rgb

vec3 decoded(vec3 color) {
#ifdef ITG_LINEAR
    return color * (color * (color * 0.305306011 + 0.682171111) + 0.012522878);
#else
    return color;
#endif
}

vec4 art() {
#ifdef ITG_COLOR_MAP
    vec4 color = texture(itg_image, color_uv);
    return vec4(decoded(color.rgb), color.a);
#else
    return vec4(1.0);
#endif
}

// The map's axes are found from how it lies on the screen, so they need no tangents and follow any pose or mirror.
vec3 shading_normal() {
    vec3 normal = normalize(surface_normal);
#ifdef ITG_NORMAL_MAP
    vec3 lean = texture(itg_image2, normal_uv).xyz * 2.0 - 1.0, place_x = dFdx(position), place_y = dFdy(position);
    vec2 uv_x = dFdx(normal_uv), uv_y = dFdy(normal_uv);
    float turn = uv_x.x * uv_y.y - uv_x.y * uv_y.x < 0.0 ? -1.0 : 1.0;
    vec3 right = place_x * uv_y.y - place_y * uv_x.y, up = place_x * uv_y.x - place_y * uv_x.x;
    right -= normal * dot(normal, right);
    up -= normal * dot(normal, up);
    vec3 aside = lean.x * right * inversesqrt(dot(right, right) + 1e-36) + lean.y * up * inversesqrt(dot(up, up) + 1e-36);
    normal = normalize(aside * (turn * factors.w) + normal * max(lean.z, 0.01));
#endif
    return gl_FrontFacing ? normal : -normal;
}

vec2 metal_and_roughness() {
#ifdef ITG_METAL_MAP
    return factors.xy * texture(itg_image1, metal_uv).bg;
#else
    return factors.xy;
#endif
}

float occlusion() {
#ifdef ITG_OCCLUSION_MAP
    return mix(1.0, texture(itg_image3, occlusion_uv).r, emission.a);
#else
    return 1.0;
#endif
}

vec3 emitted(vec3 own) {
#ifdef ITG_EMISSIVE_MAP
    return emission.rgb * decoded(texture(itg_image4, emissive_uv).rgb) + glow * own;
#else
    return emission.rgb + glow * own;
#endif
}
