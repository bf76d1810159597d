/* Text fields, and the keyboard on the screen for those who have no other. */
#include "sim/ui/state.h"

#include "core/base/text.h"

enum {
    LETTER_KEYS = ITG_SCREEN_KEY_COLUMNS * (ITG_KEY_ROWS - 1),
    SHIFT_KEY = LETTER_KEYS,
    SPACE_KEY,
    ERASE_KEY,
    DONE_KEY
};

static const char letters[2][LETTER_KEYS + 1] = {"1234567890-qwertyuiop:asdfghjkl'/zxcvbnm,.?!",
                                                 "+*#$%&=()\"_QWERTYUIOP;ASDFGHJKL@~ZXCVBNM<>[]"};

/* The bottom row's keys: the column that each begins in, and its words, of which two are icons. */
static const int wide_key_columns[] = {0, 2, 7, 9, ITG_SCREEN_KEY_COLUMNS};
static const char *const wide_key_texts[] = {"Aa", " ", "\uf060", "\uf00c"};

itg_rect itg_keyboard_rect(const itg_layout *layout, const itg_box *field) {
    float side = itg_min(layout->screen.x / (ITG_SCREEN_KEY_COLUMNS + 1), layout->screen.y / (2 * ITG_KEY_ROWS + 3));
    float width = side * ITG_SCREEN_KEY_COLUMNS, height = side * ITG_KEY_ROWS;
    bool at_top = field->to_screen.origin.y > layout->screen.y / 2;
    return (itg_rect){(layout->screen.x - width) / 2, at_top ? side / 2 : layout->screen.y - height - side / 2, width,
                      height};
}

itg_screen_key itg_key_at(itg_rect keyboard, int index, bool shifted) {
    float side = keyboard.width / ITG_SCREEN_KEY_COLUMNS;
    int wide = index - LETTER_KEYS, row = index / ITG_SCREEN_KEY_COLUMNS;
    int column = wide < 0 ? index % ITG_SCREEN_KEY_COLUMNS : wide_key_columns[wide];
    int span = wide < 0 ? 1 : wide_key_columns[wide + 1] - column;

    itg_screen_key key = {.rect = {keyboard.x + column * side, keyboard.y + row * side, span * side, side}};
    if (wide < 0)
        key.text[0] = letters[shifted][index];
    else
        snprintf(key.text, sizeof key.text, "%s", wide_key_texts[wide]);
    return key;
}

static int key_under(itg_rect keyboard, itg_vec2 point) {
    for (int i = 0; i < ITG_SCREEN_KEY_COUNT; i++)
        if (itg_rect_holds(itg_key_at(keyboard, i, false).rect, point))
            return i;
    return -1;
}

static int key_beside(int key, const int way[2]) {
    const itg_rect grid = {0, 0, ITG_SCREEN_KEY_COLUMNS, ITG_KEY_ROWS};
    itg_rect rect = itg_key_at(grid, key, false).rect;
    float x = way[0] > 0 ? rect.x + rect.width : rect.x + (float)way[0];
    return key_under(grid,
                     itg_v2(fmodf(x + grid.width, grid.width), fmodf(rect.y + way[1] + grid.height, grid.height)));
}

static itg_text_field *field_of(const itg_menu_turn *turn, const itg_box *box) {
    return itg_get(turn->world, box->node, &itg_text_field_type);
}

/* The cursor starts on the key that ends the typing, so that Enter does that. */
void itg_begin_typing(const itg_menu_turn *turn, const itg_box *box) {
    itg_text_field *field = field_of(turn, box);
    field->editing = true;
    field->key = DONE_KEY;
    field->shifted = field->typed_on = false;
    itg_mark_changed(turn->world, box->node, box->type);
}

static void change(const itg_menu_turn *turn, const itg_box *box, bool erase, const char *added) {
    itg_text_field *field = field_of(turn, box);
    itg_buffer *text = &itg_interface_of(turn->world)->scratch;
    itg_buffer_truncate(text, 0);

    int count = 0;
    for (const char *at = itg_text(turn->world, field->value); *at; count++) {
        uint32_t character = itg_next_code_point(&at);
        if (erase && !*at)
            break;
        itg_append_code_point(text, character);
    }
    for (; *added && count < field->limit; count++) {
        uint32_t character = itg_next_code_point(&added);
        if (character >= ' ')
            itg_append_code_point(text, character);
    }

    itg_blob value = itg_intern(turn->world, itg_buffer_text(text));
    if (value != field->value)
        itg_tell(turn, box, "value_changed", ITG_MOVE_SOUND);
    field->value = value;
}

static void press_key(const itg_menu_turn *turn, const itg_box *box) {
    itg_text_field *field = field_of(turn, box);
    if (field->key == DONE_KEY) {
        field->editing = false;
        itg_tell(turn, box, "text_submitted", ITG_ACCEPT_SOUND);
    } else if (field->key == SHIFT_KEY) {
        field->shifted = !field->shifted;
    } else {
        itg_screen_key key = itg_key_at((itg_rect){0}, field->key, field->shifted);
        change(turn, box, field->key == ERASE_KEY, field->key == ERASE_KEY ? "" : key.text);
    }
}

static void point_at_keys(const itg_menu_turn *turn, const itg_box *box) {
    itg_text_field *field = field_of(turn, box);
    int key = field->typed_on ? -1 : key_under(itg_keyboard_rect(turn->layout, box), turn->hand->pointer);
    if (turn->pointer_pressed && key >= 0) {
        field->key = key;
        press_key(turn, box);
        field->key = DONE_KEY;
    } else if (turn->pointer_pressed) {
        field->editing = false;
        itg_follow_pointer(turn);
    }
}

void itg_type(const itg_menu_turn *turn, const itg_box *box) {
    itg_text_field *field = field_of(turn, box);
    if (!field->editing)
        itg_begin_typing(turn, box);

    /* The space bar also accepts, so what is typed comes first. Whoever types needs no keys on the screen. */
    if (*turn->typed || turn->erase) {
        char typed[sizeof((itg_player_input){0}).text + 1] = {0};
        strncpy(typed, turn->typed, sizeof typed - 1);
        change(turn, box, turn->erase, typed);
        field->typed_on |= *typed != '\0';
        field->key = *typed ? DONE_KEY : field->key;
    } else if (turn->back || (field->typed_on && turn->way[1])) {
        field->editing = false;
    } else if (turn->accept) {
        press_key(turn, box);
    } else if (!field->typed_on && (turn->way[0] || turn->way[1])) {
        field->key = key_beside(field->key, turn->way);
    } else {
        point_at_keys(turn, box);
    }
    itg_mark_changed(turn->world, box->node, box->type);
}
