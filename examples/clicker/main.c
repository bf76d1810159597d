/* Events, widgets and sound from C: a button that counts. Run build/clicker from the engine's folder. */
#include <integral/integral.h>

#include <stdio.h>

typedef struct {
    int32_t presses;
} counter;

static const itg_component_type counter_type;

static void hear(itg_world *world, itg_node node, const itg_event *event, itg_blob method) {
    (void)method;
    if (event->name != itg_name("button_pressed"))
        return;

    counter *self = itg_get(world, node, &counter_type);
    itg_button *button = itg_get(world, node, &itg_button_type);
    char words[32];
    snprintf(words, sizeof words, "Presses: %d", ++self->presses);
    button->label.text = itg_intern(world, words);
    itg_post(world, "print", words, 0);

    itg_sound blip = itg_sound_from(world, "sounds/move.wav");
    blip.pitch = 1 + (float)(self->presses % 8) / 8;
    itg_play_sound(world, &blip);
}

static const itg_component_type counter_type = {.name = "counter", .size = sizeof(counter), .event = hear};

int main(int argument_count, char **arguments) {
    const itg_component_type *const types[] = {&counter_type, NULL};
    return itg_main(argument_count, arguments, &(itg_program){.folder = "examples/clicker/game", .types = types});
}
