/* A tile grid as rows of text. */
#include "core/assets/members.h"
#include "core/assets/tile_grid.h"

/* More empty cells than this part a row in two. */
enum { LONGEST_GAP = 24 };

static const struct {
    char letter;
    uint32_t flip;
} flip_letters[] = {{'h', ITG_FLIP_X}, {'v', ITG_FLIP_Y}, {'d', ITG_FLIP_DIAGONAL}, {'t', ITG_TURN_120}};

/* Steps over the digits at *text. Returns -1 if there are none, or if they are more than any id. */
static int take_number(const char **text) {
    const char *start = *text;
    int number = 0;
    for (; **text >= '0' && **text <= '9' && number <= ITG_MAX_TILE_ID; ++*text)
        number = 10 * number + (**text - '0');
    return *text > start && number <= ITG_MAX_TILE_ID ? number : -1;
}

static uint32_t flip_of(char letter) {
    for (int i = 0; i < ITG_COUNT(flip_letters); i++)
        if (flip_letters[i].letter == letter)
            return flip_letters[i].flip;
    return 0;
}

static bool parse_cell(const char *text, size_t length, itg_cell *cell) {
    const char *end = text + length;
    *cell = 0;
    if (*text == '.')
        return length == 1;

    int tileset = 0, tile = take_number(&text);
    if (*text == ':') {
        text++;
        tileset = tile;
        tile = take_number(&text);
    }
    uint32_t flips = 0;
    for (; flip_of(*text); text++)
        flips |= flip_of(*text);

    if (text != end || tile < 0 || tileset < 0 || tileset >= ITG_MAX_TILESETS)
        return false;
    *cell = itg_cell_of(tileset, tile, flips);
    return true;
}

static bool read_row(const json_t *row, itg_cell_changes *changes, itg_error *error) {
    const char *text = json_string_value(json_array_get(row, 2));
    if (!text || json_array_size(row) != 3)
        return itg_fail(error, "expected [X, Y, \"CELLS\"]");

    int x, y, reach = ITG_MAX_CELL_COORDINATE;
    if (!itg_json_whole(json_array_get(row, 0), -reach, reach, &x, error) ||
        !itg_json_whole(json_array_get(row, 1), -reach, reach, &y, error))
        return false;

    for (text += strspn(text, " "); *text; text += strspn(text, " "), x++) {
        size_t length = strcspn(text, " ");
        itg_cell cell;
        if (!parse_cell(text, length, &cell))
            return itg_fail(error, "the cell at (%d, %d) is '%.*s'; expected '.' or a tile such as 7, 7hv or 1:7", x, y,
                            length < 20 ? (int)length : 20, text);
        if (cell)
            itg_push(changes, (itg_cell_change){x, y, cell});
        text += length;
    }
    return true;
}

bool itg_tile_grid_decode(const json_t *json, itg_buffer *out, itg_error *error) {
    const json_t *rows;
    if (!itg_members_present(json, (const char *[]){"rows", NULL}, error) ||
        !itg_member_list(json, "rows", &rows, error))
        return false;

    itg_cell_changes changes = {0};
    bool read = true;
    for (size_t i = 0; read && i < json_array_size(rows); i++)
        read = read_row(json_array_get(rows, i), &changes, error) || itg_fail_in(error, "row %zu", i + 1);

    read = read && itg_tile_grid_build(NULL, changes.items, changes.count, out, error);
    itg_array_free(&changes);
    return read;
}

typedef struct {
    json_t *rows;
    itg_buffer text; /* of the row so far */
    int first_x, last_x, y;
} row_writer;

static void end_row(row_writer *w) {
    if (w->text.count > 0)
        json_array_append_new(w->rows, json_pack("[iis]", w->first_x, w->y, w->text.items));
    itg_buffer_truncate(&w->text, 0);
}

static void write_cell(row_writer *w, int x, itg_cell cell) {
    if (x - w->last_x - 1 > LONGEST_GAP)
        end_row(w);
    if (w->text.count == 0) {
        w->first_x = x;
    } else {
        for (int gap = w->last_x + 1; gap < x; gap++)
            itg_append_text(&w->text, " .");
        itg_append_text(&w->text, " ");
    }
    w->last_x = x;

    if (itg_cell_tileset(cell) > 0)
        itg_append_format(&w->text, "%d:", itg_cell_tileset(cell));
    itg_append_format(&w->text, "%d", itg_cell_tile(cell));
    for (int i = 0; i < ITG_COUNT(flip_letters); i++)
        if (itg_cell_flips(cell) & flip_letters[i].flip)
            itg_append(&w->text, &flip_letters[i].letter, 1);
}

/* A band is the chunks that share one y. */
static void write_band(row_writer *w, const itg_chunk *first, const itg_chunk *end) {
    for (int row = ITG_CHUNK - 1; row >= 0; row--) {
        w->y = first->y * ITG_CHUNK + row;
        for (const itg_chunk *chunk = first; chunk < end; chunk++)
            for (int column = 0; column < ITG_CHUNK; column++)
                if (chunk->cells[row][column])
                    write_cell(w, chunk->x * ITG_CHUNK + column, chunk->cells[row][column]);
        end_row(w);
    }
}

json_t *itg_tile_grid_encode(itg_bytes bytes) {
    if (bytes.size == 0)
        return json_null();

    const itg_tile_grid *grid = bytes.data;
    row_writer w = {.rows = json_array()};
    for (int end = grid->chunk_count; end > 0;) {
        int first = end - 1;
        while (first > 0 && grid->chunks[first - 1].y == grid->chunks[first].y)
            first--;
        write_band(&w, grid->chunks + first, grid->chunks + end);
        end = first;
    }

    itg_array_free(&w.text);
    return json_pack("{so}", "rows", w.rows);
}
