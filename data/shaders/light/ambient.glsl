// What a plane's light map begins as: the ambient light, and in alpha the share of the plane that shows through the fog.
#define ambient argument(0).rgb
#define fog argument(1) // its density, where it starts, and its layer
#define eye argument(2) // from the plane; w is 0 if only depth counts

void main() {
    float depth = length(vec3((point - eye.xy) * eye.w, eye.z));
    color = vec4(ambient, exp(-fog.x * max(depth - fog.y, 0.0) * fog_thickness(point.y, fog.zw)));
}
