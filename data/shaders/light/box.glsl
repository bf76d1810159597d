// A light volume. `point` counts from its centre.
#define light argument(0) // what it adds, and what it takes away
#define box argument(1)   // its half extents, how far outside it the plane lies, and its fade

void main() {
    float outside = length(vec3(max(abs(point) - box.xy, 0.0), box.z));
    color = light * (1.0 - smoothstep(0.0, box.w, outside));
}
