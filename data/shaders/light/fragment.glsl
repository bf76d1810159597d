// What every effect is compiled after.
uniform vec4 itg_uniforms[14];
uniform highp sampler2D itg_image, itg_image1, itg_image2;

in vec2 point;
flat in vec4 extra;

out vec4 color;

#define argument(index) (itg_uniforms[2 + index])

// How thick fog is at a height. `layer` is the top of its full thickness, and how fast it thins above that.
float fog_thickness(float y, vec2 layer) {
    return exp(-max(y - layer.x, 0.0) * layer.y);
}
