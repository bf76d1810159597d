// Adds the light that the fog scatters towards the eye. `point` runs from 0 to 1 over the picture.
#define origin argument(0).xy
#define axes argument(1)
#define placement argument(2)
#define fog_layer argument(3).xy

void main() {
    vec2 place = origin + point.x * axes.xy + point.y * axes.zw;
    vec3 light = textureLod(itg_image, place * placement.xy + placement.zw, 0.0).rgb;
    color = vec4(light * fog_thickness(place.y, fog_layer), 0.0);
}
