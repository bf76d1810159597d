#include "core/base/encoding.h"

#include "core/base/wide.h"

#include <ctype.h>
#include <stdlib.h>

/* Windows knows an encoding by a number. Zero if there is none for this name. */
static UINT code_page_of(const char *encoding) {
    static const struct {
        const char *name;
        UINT page;
    } named[] = {{"utf8", CP_UTF8},    {"usascii", 20127}, {"ascii", 20127}, {"latin1", 28591}, {"latin2", 28592},
                 {"shiftjis", 932},    {"sjis", 932},      {"eucjp", 20932}, {"gb2312", 936},   {"gbk", 936},
                 {"gb18030", 54936},   {"big5", 950},      {"euckr", 949},   {"koi8r", 20866},  {"koi8u", 21866},
                 {"macintosh", 10000}, {"tis620", 874}},
      numbered[] = {{"iso8859", 28590}, {"windows", 0}, {"cp", 0}, {"ibm", 0}};

    char plain[32] = "";
    for (size_t length = 0; *encoding && length + 1 < sizeof plain; encoding++)
        if (isalnum((unsigned char)*encoding))
            plain[length++] = (char)tolower((unsigned char)*encoding);

    for (int i = 0; i < ITG_COUNT(named); i++)
        if (strcmp(plain, named[i].name) == 0)
            return named[i].page;
    for (int i = 0; i < ITG_COUNT(numbered); i++)
        if (strncmp(plain, numbered[i].name, strlen(numbered[i].name)) == 0)
            return numbered[i].page + strtoul(plain + strlen(numbered[i].name), NULL, 10);
    return 0;
}

bool itg_text_from_encoding(itg_buffer *text, const char *encoding, itg_error *error) {
    UINT page = code_page_of(encoding);
    if (!page || !IsValidCodePage(page))
        return itg_fail(error, "the declared encoding '%s' is unknown; save the file as UTF-8", encoding);

    wchar_t *wide = itg_alloc(((size_t)text->count + 1) * sizeof *wide);
    int count = MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, text->items, text->count, wide, text->count);
    bool ok = count > 0 || text->count == 0 || itg_fail(error, "the text is not %s, the declared encoding", encoding);
    if (ok) {
        itg_buffer_truncate(text, 0);
        itg_append_wide(text, wide, count);
    }
    itg_free(wide);
    return ok;
}
