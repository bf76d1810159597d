// A caster's shape on a plane beyond it. lamp.glsl blurs it.
void main() {
    color = vec4(1.0);
}
