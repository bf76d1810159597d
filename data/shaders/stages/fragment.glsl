// What every shader file is compiled after. Colours are premultiplied by their alpha.
uniform vec4 itg_uniforms[10];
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

void main() {
    itg_color = shade();
    itg_color.a = max(itg_color.a, itg_uniforms[9].y);
}
