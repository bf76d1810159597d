/* Buffers, their views, and accessors. Every offset and count is held against the bytes that are there. */
#include "core/base/text.h"
#include "tools/import/models/gltf.h"
#include "tools/import/packing.h"

#include <ctype.h>
#include <stdlib.h>

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT, LONGEST_STRIDE = 65535 };

void *itg_gltf_block(itg_gltf *gltf, const itg_entry *entry, uint64_t count, size_t size) {
    itg_error error;
    if (itg_entry_ok(entry) && !itg_scene_afford(gltf->scene, count * size, &error))
        itg_entry_fail(entry, "%s", error.message);
    return itg_entry_ok(entry) ? itg_scene_block(gltf->scene, (size_t)count, size) : NULL;
}

/* ---- Buffers ---- */

static void append_unescaped(itg_buffer *out, const char *text) {
    for (; *text; text++) {
        char letter = *text;
        if (letter == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            letter = (char)strtol((char[]){text[1], text[2], 0}, NULL, 16);
            text += 2;
        }
        itg_append(out, &letter, 1);
    }
}

bool itg_gltf_embedded(const itg_entry *entry, const char *uri, itg_buffer *bytes) {
    if (!itg_begins_with(uri, "data:"))
        return false;

    itg_error error;
    const char *comma = strchr(uri, ','), *mark = strstr(uri, ";base64,");
    if (!comma)
        itg_entry_fail(entry, "uri: a data URI needs a comma before its data");
    else if (!mark || mark > comma)
        append_unescaped(bytes, comma + 1);
    else if (!itg_base64_decode(comma + 1, bytes, &error))
        itg_entry_fail(entry, "uri: %s", error.message);
    return true;
}

itg_path itg_gltf_locate(const itg_gltf *gltf, const char *uri) {
    itg_buffer name = {0};
    append_unescaped(&name, uri);
    itg_path path = itg_file_locate(gltf->folder.text, itg_buffer_text(&name));
    itg_array_free(&name);

    /* Some exporters do not escape a percent sign, and some name a folder of their own machine. */
    itg_path literal = itg_file_locate(gltf->folder.text, uri);
    itg_path beside = itg_file_locate(gltf->folder.text, itg_path_name(path.text));
    return itg_is_file(path.text)      ? path
           : itg_is_file(literal.text) ? literal
           : itg_is_file(beside.text)  ? beside
                                       : path;
}

static itg_bytes load_uri(itg_gltf *gltf, const itg_entry *buffer, const char *uri) {
    itg_buffer bytes = {0};
    itg_error error;
    if (!itg_gltf_embedded(buffer, uri, &bytes)) {
        itg_path path = itg_gltf_locate(gltf, uri);
        if (strstr(uri, "://"))
            itg_entry_fail(buffer, "%.200s is not fetched; put the file beside the model", uri);
        else if (!itg_is_file(path.text))
            itg_entry_fail(buffer, "%s: there is no such file", path.text);
        else if (!itg_file_read(path.text, &bytes, &error))
            itg_entry_fail(buffer, "%s", error.message);
    }

    char *kept = itg_gltf_block(gltf, buffer, (uint64_t)bytes.count, 1);
    itg_bytes loaded = {kept ? memcpy(kept, itg_buffer_text(&bytes), (size_t)bytes.count) : NULL, (size_t)bytes.count};
    itg_array_free(&bytes);
    return loaded;
}

static itg_bytes buffer_at(itg_gltf *gltf, int index) {
    if (gltf->buffers[index].data)
        return gltf->buffers[index];

    itg_entry buffer = itg_gltf_item(gltf, "buffers", index);
    const char *uri = itg_entry_text(&buffer, "uri", NULL);
    itg_entry_require(&buffer, "byteLength");
    size_t length = (size_t)itg_entry_whole(&buffer, "byteLength", 0, ITG_FILE_MAX, 0);
    itg_bytes bytes = uri ? load_uri(gltf, &buffer, uri) : gltf->chunk;
    if (!uri && (index > 0 || !bytes.data))
        itg_entry_fail(&buffer, "it has no uri, and no binary chunk is there for it");
    if (bytes.size < length)
        itg_entry_fail(&buffer, "byteLength is %zu, but there are only %zu bytes", length, bytes.size);

    if (itg_entry_ok(&buffer))
        gltf->buffers[index] = (itg_bytes){bytes.data, length};
    return gltf->buffers[index];
}

itg_bytes itg_gltf_view(itg_gltf *gltf, const itg_entry *entry, const char *key, int *stride) {
    itg_entry_require(entry, key);
    int index = itg_gltf_index(gltf, entry, key, "bufferViews");
    if (index == ITG_NONE)
        return (itg_bytes){0};

    itg_entry view = itg_gltf_item(gltf, "bufferViews", index);
    itg_entry_require(&view, "buffer");
    itg_entry_require(&view, "byteLength");
    size_t offset = (size_t)itg_entry_whole(&view, "byteOffset", 0, ITG_FILE_MAX, 0);
    size_t length = (size_t)itg_entry_whole(&view, "byteLength", 0, ITG_FILE_MAX, 0);
    *stride = (int)itg_entry_whole(&view, "byteStride", 0, LONGEST_STRIDE, 0);
    int buffer = itg_gltf_index(gltf, &view, "buffer", "buffers");
    itg_bytes whole = buffer == ITG_NONE ? (itg_bytes){0} : buffer_at(gltf, buffer);
    if (offset + length > whole.size)
        itg_entry_fail(&view, "it ends at byte %zu, but its buffer has only %zu", offset + length, whole.size);
    return itg_entry_ok(&view) ? (itg_bytes){(const char *)whole.data + offset, length} : (itg_bytes){0};
}

/* ---- Accessors ---- */

typedef struct {
    int type, size; /* of one component */
    int width;
    bool normalized, whole;
} element_form;

static element_form form_of(const itg_entry *entry, int width) {
    itg_entry_require(entry, "componentType");
    int type = (int)itg_entry_whole(entry, "componentType", BYTE, FLOAT, FLOAT);
    if (type == UNSIGNED_INT - 1)
        itg_entry_fail(entry, "componentType: %d is none of glTF's", type);
    int size = type <= UNSIGNED_BYTE ? 1 : type <= UNSIGNED_SHORT ? 2 : 4;
    return (element_form){type, size, width, itg_entry_flag(entry, "normalized", false)};
}

static bool is_unsigned(int type) {
    return type == UNSIGNED_BYTE || type == UNSIGNED_SHORT || type == UNSIGNED_INT;
}

static uint32_t bits_at(const uint8_t *at, int size) {
    uint32_t bits = 0;
    for (int i = 0; i < size; i++)
        bits |= (uint32_t)at[i] << 8 * i;
    return bits;
}

static float float_of(uint32_t bits, element_form form) {
    float value;
    switch (form.type) {
    case BYTE:
        return form.normalized ? itg_max((float)(int8_t)bits / 127, -1) : (float)(int8_t)bits;
    case UNSIGNED_BYTE:
        return form.normalized ? (float)bits / 255 : (float)bits;
    case SHORT:
        return form.normalized ? itg_max((float)(int16_t)bits / 32767, -1) : (float)(int16_t)bits;
    case UNSIGNED_SHORT:
        return form.normalized ? (float)bits / 65535 : (float)bits;
    case UNSIGNED_INT:
        return (float)bits;
    default:
        memcpy(&value, &bits, sizeof value);
        return value;
    }
}

static void unpack_element(const uint8_t *from, element_form form, void *all, size_t index) {
    for (size_t i = index * (size_t)form.width; i < (index + 1) * (size_t)form.width; i++, from += form.size) {
        if (form.whole)
            ((uint32_t *)all)[i] = bits_at(from, form.size);
        else
            ((float *)all)[i] = float_of(bits_at(from, form.size), form);
    }
}

/* The first of `count` elements in the entry's view, or NULL if they do not all lie in it. */
static const uint8_t *elements_in(itg_gltf *gltf, const itg_entry *entry, element_form form, int count, int *stride) {
    uint64_t offset = (uint64_t)itg_entry_whole(entry, "byteOffset", 0, ITG_FILE_MAX, 0);
    itg_bytes view = itg_gltf_view(gltf, entry, "bufferView", stride);
    int size = form.size * form.width;
    if (*stride == 0)
        *stride = size;
    if (*stride < size)
        itg_entry_fail(entry, "its elements are %d bytes long, but its view's byteStride is %d", size, *stride);

    uint64_t end = count > 0 ? offset + (uint64_t)(count - 1) * (uint64_t)*stride + (uint64_t)size : offset;
    if (end > view.size)
        itg_entry_fail(entry, "its %d elements end at byte %llu, but its view has only %zu", count,
                       (unsigned long long)end, view.size);
    return itg_entry_ok(entry) ? (const uint8_t *)view.data + offset : NULL;
}

static void apply_sparse(itg_gltf *gltf, const itg_entry *sparse, element_form form, int total, void *all) {
    itg_entry indices = itg_entry_member(sparse, "indices"), values = itg_entry_member(sparse, "values");
    itg_entry_require(sparse, "count");
    int count = (int)itg_entry_whole(sparse, "count", 0, total, 0), index_stride = 0, stride = 0;
    element_form index_form = form_of(&indices, 1);
    if (!is_unsigned(index_form.type))
        itg_entry_fail(&indices, "componentType: expected unsigned whole numbers");

    const uint8_t *places = elements_in(gltf, &indices, index_form, count, &index_stride);
    const uint8_t *elements = elements_in(gltf, &values, form, count, &stride);
    for (size_t i = 0; places && elements && i < (size_t)count && itg_entry_ok(sparse); i++) {
        uint32_t place = bits_at(places + i * (size_t)index_stride, index_form.size);
        if (place < (uint32_t)total)
            unpack_element(elements + i * (size_t)stride, form, all, place);
        else
            itg_entry_fail(&indices, "index %zu is %u, but the accessor has only %d elements", i, place, total);
    }
}

static itg_gltf_numbers unpack_accessor(itg_gltf *gltf, const itg_entry *accessor, int width, bool whole) {
    element_form form = form_of(accessor, width);
    form.whole = whole;
    if (whole && !is_unsigned(form.type))
        itg_entry_fail(accessor, "componentType: expected unsigned whole numbers");

    itg_entry_require(accessor, "count");
    int count = (int)itg_entry_whole(accessor, "count", 0, ITG_MAX_MODEL_INDICES, 0), stride = 0;
    const uint8_t *elements =
        itg_entry_get(accessor, "bufferView") ? elements_in(gltf, accessor, form, count, &stride) : NULL;
    void *all = itg_gltf_block(gltf, accessor, (uint64_t)count * (uint64_t)width, sizeof(float));
    if (!all)
        return (itg_gltf_numbers){0};

    for (size_t i = 0; elements && i < (size_t)count; i++)
        unpack_element(elements + i * (size_t)stride, form, all, i);
    itg_entry sparse = itg_entry_member(accessor, "sparse");
    if (sparse.json)
        apply_sparse(gltf, &sparse, form, count, all);
    return (itg_gltf_numbers){count, width, whole ? NULL : all, whole ? all : NULL};
}

static itg_gltf_numbers read_accessor(itg_gltf *gltf, const itg_entry *entry, const char *key, int least, int most,
                                      bool whole) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", NULL};
    int index = itg_gltf_index(gltf, entry, key, "accessors");
    if (index == ITG_NONE)
        return (itg_gltf_numbers){0};

    itg_entry accessor = itg_entry_child(entry, json_array_get(itg_entry_get(&gltf->root, "accessors"), (size_t)index),
                                         "%s: accessors[%d]", key, index);
    itg_entry_require(&accessor, "type");
    int type = itg_entry_choice(&accessor, "type", types), width = type == 4 ? 16 : type + 1;
    if (width < least || width > most)
        itg_entry_fail(&accessor, "type: expected %s, but found %s", types[most > 4 ? 4 : most - 1], types[type]);

    itg_gltf_numbers *known = &gltf->accessors[index];
    if (itg_entry_ok(entry) && (whole ? !known->wholes : !known->floats))
        *known = unpack_accessor(gltf, &accessor, width, whole);
    return itg_entry_ok(entry) ? *known : (itg_gltf_numbers){0};
}

itg_gltf_numbers itg_gltf_read_floats(itg_gltf *gltf, const itg_entry *entry, const char *key, int least, int most) {
    itg_gltf_numbers numbers = read_accessor(gltf, entry, key, least, most, false);
    if (!itg_entry_ok(entry) || itg_begins_with(key, "WEIGHTS"))
        return numbers; /* weights have their own check, which can name the bone */

    for (size_t i = 0; i < (size_t)numbers.count * (size_t)numbers.width; i++) {
        if (!(fabsf(numbers.floats[i]) <= ITG_GLTF_LARGEST)) {
            itg_entry_fail(entry, "%s: element %zu is undefined, infinite or beyond a billion", key,
                           i / (size_t)numbers.width);
            return (itg_gltf_numbers){0};
        }
    }
    return numbers;
}

itg_gltf_numbers itg_gltf_read_wholes(itg_gltf *gltf, const itg_entry *entry, const char *key, int width) {
    return read_accessor(gltf, entry, key, width, width, true);
}
