// The vertex stage of every effect. src/device/render/effects.h says how they are drawn.
uniform vec4 itg_uniforms[14];

layout(location = 0) in vec4 vertex_position;
layout(location = 1) in vec4 vertex_extra;

out vec2 point;
flat out vec4 extra;

void main() {
    gl_Position = vec4(vertex_position.xy * itg_uniforms[0].xy + itg_uniforms[0].zw, 0.0, 1.0);
    point = vertex_position.xy * itg_uniforms[1].xy + itg_uniforms[1].zw;
    extra = vertex_extra;
}
