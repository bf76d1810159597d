/* A change is a byte, with the word's index above two bits that say what becomes of it. */
#include "device/net/wire.h"

#include "core/base/text.h"
#include "core/input/bindings.h"
#include "core/scene/world.h"
#include "sim/game/packing.h"

enum { TO_ZERO, TO_FULL, TO_MINUS_FULL, BY_STEP };
enum { TEXT = ITG_WIRE_WORDS, FULL = 4096, STEPS_PER_UNIT = 4 };
enum { FASTEST_MOUSE = 1000, WIDEST_SCREEN = 1 << 16, ALL_SIGNALS = 0xffff };

/* These tell of one player's window, which is nothing to the others. */
#define LOCAL_SIGNALS ((uint32_t)(ITG_ACTIVATED | ITG_DEACTIVATED | ITG_RUNNING_SLOWLY))

_Static_assert(TEXT < 64, "an index has six bits");

static bool follows_mouse(const itg_binding *binding) {
    for (int i = 0; i < binding->count; i++)
        if (itg_is_mouse_motion(binding->controls[i].control))
            return true;
    return false;
}

itg_wire_limits itg_wire_limits_of(const itg_world *world, bool host) {
    itg_blob actions = itg_world_settings(world)->actions;
    itg_bindings bindings;
    itg_bindings_read(&bindings, actions ? itg_store_derive(itg_world_store(world), actions, &itg_as_json, NULL) : NULL,
                      NULL, "");

    itg_wire_limits limits = {0};
    for (int action = 0; action < bindings.count; action++)
        limits.words[action] = follows_mouse(&bindings.actions[action]) ? FASTEST_MOUSE * FULL : FULL;
    for (int word = ITG_WIRE_POINTER; word < (host ? ITG_WIRE_SIGNALS : ITG_WIRE_VIEW); word++)
        limits.words[word] = WIDEST_SCREEN * STEPS_PER_UNIT;
    limits.words[ITG_WIRE_SIGNALS] = host ? ALL_SIGNALS : 0;
    return limits;
}

static int32_t round_within(float value, int32_t limit) {
    return isnan(value) ? 0 : (int32_t)roundf(itg_clamp(value, (float)-limit, (float)limit));
}

itg_wire_input itg_wire_from_input(const itg_input *input, const itg_wire_limits *limits) {
    const itg_player_input *player = input->players;
    float places[] = {player->pointer.x, player->pointer.y, input->view_size.x, input->view_size.y};
    itg_wire_input wire = {0};
    for (int word = 0; word < ITG_WIRE_SIGNALS; word++)
        wire.words[word] = round_within(word < ITG_WIRE_POINTER ? player->actions[word] * FULL
                                                                : places[word - ITG_WIRE_POINTER] * STEPS_PER_UNIT,
                                        limits->words[word]);
    wire.words[ITG_WIRE_SIGNALS] = (int32_t)(input->signals & ~LOCAL_SIGNALS) & limits->words[ITG_WIRE_SIGNALS];

    size_t length = strnlen(player->text, sizeof wire.text - 1);
    if (itg_is_utf8(player->text, length))
        memcpy(wire.text, player->text, length);
    return wire;
}

static itg_vec2 place_at(const int32_t *words) {
    return itg_v2((float)words[0] / STEPS_PER_UNIT, (float)words[1] / STEPS_PER_UNIT);
}

itg_input itg_wire_to_input(const itg_wire_input *wire) {
    itg_input input = {.view_size = place_at(wire->words + ITG_WIRE_VIEW),
                       .signals = (uint32_t)wire->words[ITG_WIRE_SIGNALS] & ALL_SIGNALS & ~LOCAL_SIGNALS};
    for (int action = 0; action < ITG_MAX_ACTIONS; action++)
        input.players[0].actions[action] = (float)wire->words[action] / FULL;
    input.players[0].pointer = place_at(wire->words + ITG_WIRE_POINTER);
    memcpy(input.players[0].text, wire->text, sizeof wire->text);
    return input;
}

static void write_word(itg_buffer *out, int word, int64_t before, int64_t after) {
    int how = after == 0 ? TO_ZERO : after == FULL ? TO_FULL : after == -FULL ? TO_MINUS_FULL : BY_STEP;
    itg_pack(out, (uint64_t)(word << 2 | how), 1);
    if (how == BY_STEP)
        itg_pack_short(out, (uint64_t)(after > before ? 2 * (after - before) : 2 * (before - after) + 1));
}

int itg_wire_write(itg_buffer *out, const itg_wire_input *before, const itg_wire_input *after) {
    int changes = 0;
    for (int word = 0; word < ITG_WIRE_WORDS; word++)
        if (before->words[word] != after->words[word]) {
            write_word(out, word, before->words[word], after->words[word]);
            changes++;
        }
    if (!after->text[0])
        return changes;

    itg_pack(out, TEXT << 2, 1);
    itg_pack(out, strlen(after->text), 1);
    itg_append_text(out, after->text);
    return changes + 1;
}

static bool read_text(itg_reader *reader, itg_wire_input *wire) {
    size_t length = itg_unpack(reader, 1);
    return !wire->text[0] && length < sizeof wire->text && itg_read(reader, wire->text, length) &&
           strlen(wire->text) == length && itg_is_utf8(wire->text, length);
}

static bool read_word(itg_reader *reader, int how, int32_t limit, int32_t *word) {
    int64_t value = how == TO_FULL ? FULL : how == TO_MINUS_FULL ? -FULL : 0;
    if (how == BY_STEP) {
        uint64_t step = itg_unpack_short(reader);
        if (step > UINT32_MAX)
            return false;
        value = *word + (step & 1 ? -1 : 1) * (int64_t)(step >> 1);
    }
    if (value < -limit || value > limit)
        return false;
    *word = (int32_t)value;
    return true;
}

bool itg_wire_read(itg_reader *reader, int changes, const itg_wire_limits *limits, itg_wire_input *wire) {
    memset(wire->text, 0, sizeof wire->text);
    for (; changes > 0; changes--) {
        int change = (int)itg_unpack(reader, 1), word = change >> 2;
        if (word > TEXT || !(word == TEXT ? read_text(reader, wire)
                                          : read_word(reader, change & 3, limits->words[word], &wire->words[word])))
            return false;
    }
    return !reader->failed;
}
