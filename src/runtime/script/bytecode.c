#include "runtime/script/bytecode.h"

_Static_assert(LUA_VERSION_NUM == 504, "the layout below is that of Lua 5.4's ldump.c");

enum {
    HEADER_SIZE = 15 + sizeof(lua_Integer) + sizeof(lua_Number) + 1,
    SET_UPVALUE = 10,    /* the opcode */
    ABSOLUTE_LINE = -128 /* among the differences between lines */
};

/* The low four bits of a constant's tag are its type. */
enum { TYPE_BITS = 0xf };

typedef struct {
    uint8_t in_stack, index, kind;
} upvalue;

static int read_size(itg_reader *reader) {
    int size = 0;
    uint8_t byte = 0;
    while (!(byte & 0x80) && itg_read(reader, &byte, 1))
        size = size << 7 | (byte & 0x7f);
    return size;
}

static const void *read_list(itg_reader *reader, size_t stride, int *count) {
    *count = read_size(reader);
    return itg_take(reader, (size_t)*count * stride);
}

static void skip_string(itg_reader *reader) {
    itg_take(reader, (size_t)itg_maxi(read_size(reader) - 1, 0));
}

static void skip_constants(itg_reader *reader) {
    for (int count = read_size(reader); count > 0; count--) {
        uint8_t tag;
        itg_read(reader, &tag, 1);
        if ((tag & TYPE_BITS) == LUA_TNUMBER)
            itg_take(reader, sizeof(lua_Number));
        else if ((tag & TYPE_BITS) == LUA_TSTRING)
            skip_string(reader);
    }
}

static void skip_names(itg_reader *reader) {
    for (int locals = read_size(reader); locals > 0; locals--) {
        skip_string(reader);
        read_size(reader);
        read_size(reader);
    }
    for (int upvalues = read_size(reader); upvalues > 0; upvalues--)
        skip_string(reader);
}

static void note(int *first, int line) {
    if (line > 0 && (*first == 0 || line < *first))
        *first = line;
}

static void scan_code(itg_reader *reader, const char *code, int line, int lines[ITG_LUA_MOST_UPVALUES]) {
    int count;
    const int8_t *steps = read_list(reader, 1, &count);
    read_size(reader); /* how many absolute lines follow, one for each ABSOLUTE_LINE */

    for (int i = 0; i < count; i++) {
        if (steps[i] == ABSOLUTE_LINE) {
            read_size(reader);
            line = read_size(reader);
        } else {
            line += steps[i];
        }

        uint32_t instruction;
        memcpy(&instruction, code + i * sizeof instruction, sizeof instruction);
        if ((instruction & 0x7f) == SET_UPVALUE)
            note(&lines[instruction >> 16 & 0xff], line);
    }
}

/* Returns the function's upvalues, which say where in its parent each comes from. */
static const upvalue *scan_function(itg_reader *reader, int lines[ITG_LUA_MOST_UPVALUES], int *upvalue_count) {
    skip_string(reader);
    int first_line = read_size(reader), code_size;
    read_size(reader);
    itg_take(reader, 3);
    const char *code = read_list(reader, sizeof(uint32_t), &code_size);
    skip_constants(reader);
    const upvalue *upvalues = read_list(reader, sizeof(upvalue), upvalue_count);

    for (int children = read_size(reader); children > 0; children--) {
        int inner_lines[ITG_LUA_MOST_UPVALUES] = {0}, count;
        const upvalue *inner = scan_function(reader, inner_lines, &count);
        for (int i = 0; i < count; i++)
            if (!inner[i].in_stack)
                note(&lines[inner[i].index], inner_lines[i]);
    }

    scan_code(reader, code, first_line, lines);
    skip_names(reader);
    return upvalues;
}

static int collect(lua_State *lua, const void *bytes, size_t size, void *out) {
    (void)lua;
    itg_append(out, bytes, size);
    return 0;
}

void itg_lua_find_assignments(lua_State *lua, int lines[ITG_LUA_MOST_UPVALUES]) {
    itg_buffer *bytes = &itg_lua_machine(lua)->bytes;
    bytes->count = 0;
    lua_dump(lua, collect, bytes, false);

    int upvalue_count;
    itg_reader reader = itg_reader_of(bytes->items, (size_t)bytes->count);
    itg_take(&reader, HEADER_SIZE);
    memset(lines, 0, ITG_LUA_MOST_UPVALUES * sizeof *lines);
    scan_function(&reader, lines, &upvalue_count);
    assert(!reader.failed && reader.at == reader.end);
}
