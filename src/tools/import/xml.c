#include "tools/import/xml.h"

#include "core/base/encoding.h"
#include "core/base/text.h"

#include <expat.h>

enum { DEEPEST_ELEMENT = 200 };

typedef struct {
    XML_Parser expat;
    itg_xml_fold *fold;
    itg_element open[DEEPEST_ELEMENT];
    int depth, lines_before;
    json_t *root;
    const char *refusal;
} parser;

bool itg_looks_like_xml(const itg_buffer *bytes) {
    /* A NUL is half of a UTF-16 character, and strchr finds it too. */
    itg_each (byte, bytes)
        if (!strchr(" \t\r\n\xef\xbb\xbf\xfe\xff", *byte))
            return *byte == '<';
    return false;
}

static bool convert_to_utf8(itg_buffer *text, itg_error *error) {
    /* A byte order mark outranks the declaration, which programs that convert a file often leave as it was. */
    int size = text->count;
    itg_text_to_utf8(text);
    if (text->count != size)
        return true;

    char declaration[128] = "", encoding[40] = "";
    sscanf(itg_buffer_text(text), " <?xml%127[^>]", declaration);
    const char *key = strstr(declaration, "encoding");
    if (key)
        sscanf(key, "encoding%*[ =\"']%39[-_.A-Za-z0-9]", encoding);
    bool unicode = (encoding[0] | ' ') == 'u' && (encoding[1] | ' ') == 't';
    return !encoding[0] || unicode || itg_text_from_encoding(text, encoding, error);
}

static int line_of(const parser *p) {
    return (int)XML_GetCurrentLineNumber(p->expat) + p->lines_before;
}

static void refuse(parser *p, const char *cause) {
    p->refusal = cause;
    XML_StopParser(p->expat, XML_FALSE);
}

static void begin_element(void *context, const char *name, const char **attributes) {
    parser *p = context;
    if (p->depth == DEEPEST_ELEMENT) {
        refuse(p, "elements are nested too deeply");
        return;
    }

    itg_element *element = &p->open[p->depth];
    *element =
        (itg_element){.json = json_pack("{si}", ITG_LINE_KEY, line_of(p)), .parent = p->depth ? element - 1 : NULL};
    snprintf(element->name, sizeof element->name, "%s", name);
    for (; *attributes; attributes += 2)
        json_object_set_new(element->json, attributes[0], json_string(attributes[1]));
    p->depth++;
}

static void add_text(void *context, const char *text, int size) {
    parser *p = context;
    itg_append(&p->open[p->depth - 1].text, text, (size_t)size);
}

static void drop_element(parser *p) {
    itg_element *element = &p->open[--p->depth];
    json_decref(element->json);
    itg_array_free(&element->text);
}

static void end_element(void *context, const char *name) {
    (void)name;
    parser *p = context;
    if (p->refusal)
        return;

    p->fold(&p->open[p->depth - 1]);
    if (p->depth == 1)
        p->root = json_incref(p->open[0].json);
    drop_element(p);
}

static void explain(const parser *p, const char *name, const itg_buffer *text, itg_error *error) {
    enum XML_Error code = XML_GetErrorCode(p->expat);
    itg_error_set(error, "%s", p->refusal ? p->refusal : XML_ErrorString(code));
    if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN || code == XML_ERROR_PARTIAL_CHAR)
        itg_error_set(error, "the file ends too soon, inside <%s>; was it cut short?",
                      p->depth > 0 ? p->open[p->depth - 1].name : "...");
    else if (code == XML_ERROR_INVALID_TOKEN && !itg_is_utf8(text->items, (size_t)text->count))
        itg_error_set(error, "the text is not UTF-8; save the file as UTF-8, or declare its encoding");
    itg_error_prefix(error, "%s:%d:%d", name, line_of(p), (int)XML_GetCurrentColumnNumber(p->expat) + 1);
}

static json_t *parse_utf8(const char *name, const itg_buffer *text, itg_xml_fold *fold, itg_error *error) {
    parser p = {.expat = XML_ParserCreate("UTF-8"), .fold = fold};
    XML_SetUserData(p.expat, &p);
    XML_SetElementHandler(p.expat, begin_element, end_element);
    XML_SetCharacterDataHandler(p.expat, add_text);

    /* XML allows nothing before the declaration, but a blank line there harms no one. */
    const char *bytes = itg_buffer_text(text);
    int start = (int)strspn(bytes, " \t\r\n");
    for (int i = 0; i < start; i++)
        p.lines_before += bytes[i] == '\n';

    if (XML_Parse(p.expat, bytes + start, text->count - start, XML_TRUE) != XML_STATUS_OK) {
        explain(&p, name, text, error);
        json_decref(p.root);
        p.root = NULL;
    }
    while (p.depth > 0)
        drop_element(&p);
    XML_ParserFree(p.expat);
    return p.root;
}

json_t *itg_xml_parse(const char *name, const itg_buffer *bytes, itg_xml_fold *fold, itg_error *error) {
    itg_buffer text = {0};
    itg_append(&text, bytes->items, (size_t)bytes->count);

    json_t *root = NULL;
    if (convert_to_utf8(&text, error))
        root = parse_utf8(name, &text, fold, error);
    else
        itg_error_prefix(error, "%s:1:1", name);
    itg_array_free(&text);
    return root;
}
