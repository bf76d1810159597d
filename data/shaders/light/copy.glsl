// Stretches a picture that was drawn at a reduced scale.
void main() {
    color = texture(itg_image, point);
}
