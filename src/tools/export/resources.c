#include "tools/export/resources.h"

/* Offsets in the Portable Executable format: of the signature's offset, and then from the signature. */
enum {
    SIGNATURE_OFFSET = 0x3c,
    SECTION_COUNT = 6,
    OPTIONAL_HEADER_SIZE = 20,
    OPTIONAL_HEADER = 24,
    SECTION_ALIGNMENT = OPTIONAL_HEADER + 32,
    FILE_ALIGNMENT = OPTIONAL_HEADER + 36,
    IMAGE_SIZE = OPTIONAL_HEADER + 56,
    HEADERS_SIZE = OPTIONAL_HEADER + 60,
    CHECKSUM = OPTIONAL_HEADER + 64,
    RESOURCE_TABLE = OPTIONAL_HEADER + 128,
};

enum { TABLE_SIZE = 16, ENTRY_SIZE = 8, LEAF_SIZE = 16, ENGLISH = 0x409, READABLE_DATA = 0x40000040 };

#define LEADS_TO_TABLE 0x80000000u

typedef struct {
    char name[8];
    uint32_t size, address, stored_size, offset, unused[3], flags;
} section_header;

void itg_append_16(itg_buffer *out, uint32_t number) {
    itg_append(out, (uint8_t[]){(uint8_t)number, (uint8_t)(number >> 8)}, 2);
}

void itg_append_32(itg_buffer *out, uint32_t number) {
    itg_append_16(out, number);
    itg_append_16(out, number >> 16);
}

void itg_pad(itg_buffer *out, uint32_t alignment) {
    while ((uint32_t)out->count % alignment != 0)
        itg_append(out, "", 1);
}

static uint32_t rounded_up(uint32_t size, uint32_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

/* ---- The section: a table of types, for each a table of ids, for each a table of one language, leaves, and bytes ----
 */

static void append_table(itg_buffer *out, int entries) {
    itg_append(out, (char[TABLE_SIZE - 2]){0}, TABLE_SIZE - 2);
    itg_append_16(out, (uint32_t)entries);
}

static void append_entry(itg_buffer *out, int id, uint32_t offset) {
    itg_append_32(out, (uint32_t)id);
    itg_append_32(out, offset);
}

static int count_of_type(const itg_resource *first, const itg_resource *end) {
    int count = 0;
    while (first + count < end && first[count].type == first->type)
        count++;
    return count;
}

static void write_section(itg_buffer *out, const itg_resource *resources, int count, uint32_t address) {
    const itg_resource *end = resources + count;
    int types = 0;
    for (const itg_resource *first = resources; first < end; first += count_of_type(first, end))
        types++;

    uint32_t next = TABLE_SIZE + (uint32_t)types * ENTRY_SIZE;
    append_table(out, types);
    for (const itg_resource *first = resources; first < end; first += count_of_type(first, end)) {
        append_entry(out, first->type, LEADS_TO_TABLE | next);
        next += TABLE_SIZE + (uint32_t)count_of_type(first, end) * ENTRY_SIZE;
    }
    for (int i = 0; i < count; i++, next += TABLE_SIZE + ENTRY_SIZE) {
        if (i == 0 || resources[i].type != resources[i - 1].type)
            append_table(out, count_of_type(resources + i, end));
        append_entry(out, resources[i].id, LEADS_TO_TABLE | next);
    }
    for (int i = 0; i < count; i++, next += LEAF_SIZE) {
        append_table(out, 1);
        append_entry(out, ENGLISH, next);
    }
    for (int i = 0; i < count; i++) {
        uint32_t size = (uint32_t)resources[i].bytes.count;
        itg_append(out, (uint32_t[4]){address + next, size}, LEAF_SIZE);
        next += rounded_up(size, 8);
    }
    for (int i = 0; i < count; i++) {
        itg_append(out, resources[i].bytes.items, (size_t)resources[i].bytes.count);
        itg_pad(out, 8);
    }
}

/* ---- The program ---- */

/* Zero past the end. */
static uint32_t number_at(const itg_buffer *program, uint64_t offset) {
    uint32_t number = 0;
    if (offset + sizeof number <= (uint64_t)program->count)
        memcpy(&number, program->items + offset, sizeof number);
    return number;
}

bool itg_add_resources(itg_buffer *program, const itg_resource *resources, int count, itg_error *error) {
    uint64_t start = number_at(program, SIGNATURE_OFFSET);
    uint16_t sections = (uint16_t)number_at(program, start + SECTION_COUNT);
    uint32_t in_memory = number_at(program, start + SECTION_ALIGNMENT),
             in_file = number_at(program, start + FILE_ALIGNMENT);
    uint64_t free_header = start + OPTIONAL_HEADER + (uint16_t)number_at(program, start + OPTIONAL_HEADER_SIZE) +
                           sections * sizeof(section_header);
    uint32_t headers_size = number_at(program, start + HEADERS_SIZE);
    if (number_at(program, start) != ('P' | 'E' << 8) || !in_memory || !in_file || in_file > 1 << 16 ||
        headers_size > (uint32_t)program->count || free_header < start + RESOURCE_TABLE + 8 ||
        free_header + sizeof(section_header) > headers_size || number_at(program, start + RESOURCE_TABLE))
        return itg_fail(error, "the Windows player is damaged, or has resources already; build it again");

    itg_pad(program, in_file);
    section_header header = {".rsrc", .address = rounded_up(number_at(program, start + IMAGE_SIZE), in_memory),
                             .offset = (uint32_t)program->count, .flags = READABLE_DATA};
    write_section(program, resources, count, header.address);
    header.size = (uint32_t)program->count - header.offset;
    itg_pad(program, in_file);
    header.stored_size = (uint32_t)program->count - header.offset;

    char *headers = program->items + start;
    memcpy(program->items + free_header, &header, sizeof header);
    memcpy(headers + SECTION_COUNT, &(uint16_t){sections + 1}, 2);
    memcpy(headers + IMAGE_SIZE, &(uint32_t){header.address + rounded_up(header.size, in_memory)}, 4);
    memcpy(headers + RESOURCE_TABLE, (uint32_t[]){header.address, header.size}, 8);
    memset(headers + CHECKSUM, 0, 4);
    return true;
}
