// The vertex stage of solids. src/device/render/solids.c lists the uniforms.
uniform vec4 itg_uniforms[25];

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_uvs;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in mat3x4 instance_rows;
layout(location = 7) in mat3 instance_normals;
layout(location = 10) in vec4 instance_color;

// Depth may be drawn first by another variant, and must come out the same.
invariant gl_Position;

out vec3 position, surface_normal;
out vec4 tint;
out vec2 color_uv, metal_uv, normal_uv, occlusion_uv, emissive_uv;

vec2 uv_of(vec4 turn, vec4 shift) {
    return mat2(turn) * mix(vertex_uvs.xy, vertex_uvs.zw, shift.z) + shift.xy;
}

void main() {
    position = vec4(vertex_position, 1.0) * instance_rows;
    gl_Position = vec4(position, 1.0) * mat4(itg_uniforms[0], itg_uniforms[1], itg_uniforms[2], itg_uniforms[3]);
    surface_normal = normalize(instance_normals * vertex_normal + 1e-20);
    tint = vertex_color * instance_color;
#ifndef ITG_LINEAR
    tint.rgb = mix(1.055 * pow(tint.rgb, vec3(1.0 / 2.4)) - 0.055, 12.92 * tint.rgb, lessThan(tint.rgb, vec3(0.0031308)));
#endif

    color_uv = uv_of(itg_uniforms[15], itg_uniforms[16]);
    metal_uv = uv_of(itg_uniforms[17], itg_uniforms[18]);
    normal_uv = uv_of(itg_uniforms[19], itg_uniforms[20]);
    occlusion_uv = uv_of(itg_uniforms[21], itg_uniforms[22]);
    emissive_uv = uv_of(itg_uniforms[23], itg_uniforms[24]);
}
