/* A box for editing code, with the numbers of its lines beside it. */
#include "tools/editor/gui/context.h"

namespace {
struct editing {
    itg_buffer *text;
    itg_gui_caret *caret;
};
} // namespace

static int count_lines(const char *text, int length) {
    int lines = 1;
    for (int i = 0; i < length; i++)
        lines += text[i] == '\n';
    return lines;
}

static int start_of_code(const char *text, int line) {
    const char *start = text;
    for (const char *end; line > 1 && (end = strchr(start, '\n')); line--)
        start = end + 1;
    return int(start + strspn(start, " \t") - text);
}

/* A new line begins as far in as the one before it. */
static void keep_indent(ImGuiInputTextCallbackData *data) {
    int start = data->CursorPos - 1;
    while (start > 0 && data->Buf[start - 1] != '\n')
        start--;

    char indent[128];
    ImFormatString(indent, sizeof indent, "%.*s", int(strspn(data->Buf + start, " \t")), data->Buf + start);
    data->InsertChars(data->CursorPos, indent);
}

static int follow_typing(ImGuiInputTextCallbackData *data) {
    auto [text, caret] = *static_cast<editing *>(data->UserData);
    if (data->EventFlag == ImGuiInputTextFlags_CallbackResize) {
        itg_reserve(text, data->BufSize);
        data->Buf = text->items;
        return 0;
    }

    bool entered = itg_gui_key_pressed(ITG_KEY_ENTER) && data->CursorPos > 0 && data->Buf[data->CursorPos - 1] == '\n';
    if (caret->go_to > 0)
        data->CursorPos = data->SelectionStart = data->SelectionEnd = start_of_code(data->Buf, caret->go_to);
    else if (entered && !(data->Flags & ImGuiInputTextFlags_ReadOnly))
        keep_indent(data);
    caret->line = count_lines(data->Buf, data->CursorPos);
    return 0;
}

/* ImGui edits in 16 bits a letter, and would spoil any that need more. */
static bool can_be_edited(const char *text) {
    return sizeof(ImWchar) > 2 || !strpbrk(text, "\xf0\xf1\xf2\xf3\xf4");
}

static void paint_numbers(ImRect gutter, ImGuiWindow *box, int lines, const itg_gui_caret *caret) {
    float height = ImGui::GetFontSize(), top = gutter.Min.y + ImGui::GetStyle().FramePadding.y - box->Scroll.y;
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->PushClipRect(gutter.Min, {box->InnerRect.Max.x, gutter.Max.y}, true);
    for (int line = ImMax(int(box->Scroll.y / height), 1); line <= lines; line++) {
        float y = top + float(line - 1) * height;
        if (y > gutter.Max.y)
            break;

        char number[12];
        ImFormatString(number, sizeof number, "%d", line);
        bool current = caret->typing && line == caret->line;
        if (current)
            list->AddRectFilled({gutter.Min.x, y}, {box->InnerRect.Max.x, y + height}, theme::hover_wash);
        list->AddText({gutter.Max.x - 6 - itg_gui_text_width(number), y},
                      theme::tone(current ? ITG_TONE_ACCENT : ITG_TONE_FAINT), number);
    }
    list->PopClipRect();
}

static bool edit(itg_buffer *text, itg_gui_caret *caret) {
    ImGuiContext &context = *ImGui::GetCurrentContext();
    ImGuiID id = ImGui::GetID("##code");
    if (caret->take_keyboard)
        context.NavActivateInputId = id;
    /* Left to ImGui, Escape would also take back all that was typed. */
    if (context.ActiveId == id && itg_gui_key_pressed(ITG_KEY_ESCAPE))
        ImGui::ClearActiveID();

    itg_reserve(text, text->count + 1);
    text->items[text->count] = 0;
    bool editable = can_be_edited(text->items);
    editing state = {text, caret};
    ImGuiInputTextFlags flags = ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_CallbackAlways |
                                ImGuiInputTextFlags_CallbackResize | (editable ? 0 : ImGuiInputTextFlags_ReadOnly);
    ImGui::PushStyleColor(ImGuiCol_FrameBg, theme::clear);
    bool changed = ImGui::InputTextMultiline("##code", text->items, size_t(text->capacity), {-FLT_MIN, -FLT_MIN}, flags,
                                             follow_typing, &state);
    ImGui::PopStyleColor();
    if (!editable)
        itg_gui_tooltip("This file has emoji or the like, and can only be read here.", nullptr);

    text->count = int(strlen(text->items));
    caret->typing = context.ActiveId == id;
    context.NavActivateInputId = 0;
    return changed;
}

bool itg_gui_code_box(const char *name, itg_buffer *text, itg_gui_caret *caret) {
    ImGui::PushID(name);
    itg_gui_code_begin();
    ImRect whole = to_imgui(itg_gui_room());
    ImRect gutter(whole.Min, {whole.Min.x + itg_gui_text_width("00000") + 6, whole.Max.y});
    ImGui::GetWindowDrawList()->AddRectFilled(whole.Min, whole.Max, theme::field, theme::rounding);

    ImGui::SetCursorScreenPos(gutter.GetTR());
    bool changed = edit(text, caret);
    const ImVector<ImGuiWindow *> &children = ImGui::GetCurrentWindow()->DC.ChildWindows;
    if (!children.empty()) {
        ImGuiWindow *box = children.back();
        paint_numbers(gutter, box, count_lines(text->items, text->count), caret);

        /* A new box learns how tall its text is in its first pass, and only then can it be scrolled. */
        if (caret->go_to > 0)
            ImGui::SetScrollY(box, ImFloor(float(caret->line) * ImGui::GetFontSize() - whole.GetHeight() / 2));
        if (caret->typing && !box->Appearing)
            *caret = {caret->line, true};
    }

    itg_gui_code_end();
    ImGui::PopID();
    return changed;
}
