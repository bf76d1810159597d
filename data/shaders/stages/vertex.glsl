// The vertex stage of every shader. src/device/render/uniforms.h lists the uniforms.
uniform vec4 itg_uniforms[ITG_UNIFORM_COUNT];

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec2 vertex_texel;
layout(location = 2) in vec4 vertex_color;
layout(location = 3) in vec4 vertex_limits;

out vec2 uv;
out vec4 tint;
out vec3 position;
flat out vec4 itg_limits;

void main() {
    vec4 point = vec4(vertex_position, 1.0);
    gl_Position = point * mat4(itg_uniforms[0], itg_uniforms[1], itg_uniforms[2], itg_uniforms[3]);
    position = point * mat3x4(itg_uniforms[4], itg_uniforms[5], itg_uniforms[6]);
    tint = vertex_color * itg_uniforms[7];

    // Where a pixel's centre falls exactly between two texels, the nudge makes every triangle choose the same one.
    vec2 texel_size = itg_uniforms[8].zw;
    uv = (vertex_texel - 1.0 / 1024.0) * texel_size;

    // No filter reaches past the centres of the outermost texels, so neighbours in an atlas cannot bleed.
    bvec2 limited = greaterThan(vertex_limits.zw, vec2(0.0));
    itg_limits.xy = mix(vec2(-1e30), (vertex_limits.xy + 0.5) * texel_size, limited);
    itg_limits.zw = mix(vec2(1e30), (vertex_limits.zw - 0.5) * texel_size, limited);
}
