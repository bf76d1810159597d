// Covers the view at the farthest depth. The first uniforms are the way through its bottom left, and across and up it.
uniform vec4 itg_uniforms[5];

layout(location = 0) in vec4 vertex_position;

out vec3 sight;

void main() {
    gl_Position = vec4(vertex_position.xy * 2.0 - 1.0, 1.0, 1.0);
    sight = (itg_uniforms[0] + vertex_position.x * itg_uniforms[1] + vertex_position.y * itg_uniforms[2]).xyz;
}
