#include "tools/editor/gui/context.h"

bool itg_gui_checkbox(const char *name, bool *value) {
    constexpr float inset = 3;
    ImVec2 at = ImGui::GetCursorScreenPos();
    float text_width = itg_gui_text_width(name);
    bool clicked = ImGui::InvisibleButton(name, {ITG_GUI_ROW + (text_width > 0 ? text_width + 4 : 0), ITG_GUI_ROW});
    if (clicked)
        *value = !*value;

    ImDrawList *list = ImGui::GetWindowDrawList();
    ImRect box(at.x, at.y + inset, at.x + ITG_GUI_ROW - 2 * inset, at.y + ITG_GUI_ROW - inset);
    ImU32 fill = *value ? theme::accent : ImGui::IsItemHovered() ? theme::raised : theme::field;
    list->AddRectFilled(box.Min, box.Max, ImGui::GetColorU32(fill), theme::rounding);
    if (*value)
        ImGui::RenderCheckMark(list, {box.Min.x + 4, box.Min.y + 4}, theme::bar, box.GetWidth() - 8);
    else
        list->AddRect(box.Min, box.Max, theme::line, theme::rounding);
    ImGui::RenderText({at.x + ITG_GUI_ROW + 1, at.y + ImGui::GetStyle().FramePadding.y}, name);
    return clicked;
}

/* With no trailing zeros, and as many decimals as there is room for. */
static void paint_number(ImRect area, double value, bool mixed) {
    char text[48] = "\u2014";
    for (int decimals = 3; !mixed && decimals >= 0; decimals--) {
        int length = ImFormatString(text, sizeof text, "%.*f", decimals, value + 0.0);
        while (decimals > 0 && text[length - 1] == '0')
            text[--length] = 0;
        if (text[length - 1] == '.')
            text[length - 1] = 0;
        if (itg_gui_text_width(text) <= area.GetWidth())
            break;
    }
    paint_fitted(area, theme::tone(mixed ? ITG_TONE_DIM : ITG_TONE_PLAIN), text);
}

static ImU32 title_color(char title) {
    switch (title) {
    case 'X':
        return IM_COL32(235, 110, 110, 255);
    case 'Y':
        return IM_COL32(120, 200, 120, 255);
    case 'Z':
        return IM_COL32(110, 160, 245, 255);
    default:
        return theme::tone(ITG_TONE_FAINT);
    }
}

static bool drag_number(double *value, itg_gui_range range, char title, bool mixed) {
    double low = range.min, high = range.max, before = *value;
    bool limited = low < high;
    ImGuiID id = ImGui::GetID("##number");
    bool typing = ImGui::TempInputIsActive(id);

    /* The format rounds what is dragged, and is what typing starts from; the number shown is painted below. */
    bool dragging = ImGui::GetActiveID() == id && !typing && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    const char *format = range.whole ? "%.0f" : dragging ? "%.2f" : "%.7g";
    ImGui::PushStyleColor(ImGuiCol_Text, typing ? theme::tone(ITG_TONE_PLAIN) : theme::clear);
    bool changed = ImGui::DragScalar("##number", ImGuiDataType_Double, value, range.speed, limited ? &low : nullptr,
                                     limited ? &high : nullptr, format, ImGuiSliderFlags_AlwaysClamp);
    ImGui::PopStyleColor();
    if (typing)
        return changed && *value != before;

    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    ImRect area(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    area.Expand(ImVec2(area.GetWidth() < 56 ? -3 : -6, 0));
    if (title && area.GetWidth() > 32) {
        const char letter[] = {title, 0};
        paint_fitted(area, title_color(title), letter);
        area.Min.x += itg_gui_text_width(letter) + 4;
    }
    paint_number(area, *value, mixed);
    return changed && *value != before;
}

unsigned itg_gui_numbers(const char *name, double *values, int count, itg_gui_range range) {
    constexpr float gap = 2;
    int columns = count == 4 ? 2 : count; /* four in a row would leave no room for their digits */
    float width = ImFloor((ImGui::CalcItemWidth() + gap) / float(columns)) - gap;
    unsigned changed = 0;

    ImGui::BeginGroup();
    ImGui::PushID(name);
    for (int i = 0; i < count; i++) {
        if (i % columns > 0)
            ImGui::SameLine(0, gap);
        ImGui::PushID(i);
        ImGui::SetNextItemWidth(ImMax(width, 1.0f));
        if (drag_number(&values[i], range, range.titles ? range.titles[i] : '\0', range.mixed >> i & 1))
            changed |= 1u << i;
        ImGui::PopID();
    }
    ImGui::PopID();
    ImGui::EndGroup();
    return changed;
}

bool itg_gui_number(const char *name, float *value, itg_gui_range range) {
    double wide = *value;
    bool changed = itg_gui_numbers(name, &wide, 1, range) != 0;
    if (changed)
        *value = float(ImClamp<double>(wide, -FLT_MAX, FLT_MAX));
    return changed;
}

bool itg_gui_color(const char *name, itg_color *color) {
    float parts[] = {color->r, color->g, color->b, color->a};
    ImGui::PushID(name);
    if (ImGui::ColorButton("##swatch", {parts[0], parts[1], parts[2], parts[3]},
                           ImGuiColorEditFlags_AlphaPreviewHalf | ImGuiColorEditFlags_NoTooltip |
                               ImGuiColorEditFlags_NoDragDrop,
                           {ImGui::CalcItemWidth(), ITG_GUI_ROW}))
        ImGui::OpenPopup("picker");

    bool changed = false;
    if (itg_gui_popup_begin("picker")) {
        ImGui::SetNextItemWidth(220);
        changed = ImGui::ColorPicker4("##picker", parts,
                                      ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoSidePreview |
                                          ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_DisplayHex |
                                          ImGuiColorEditFlags_DisplayRGB | ImGuiColorEditFlags_NoOptions);
        itg_gui_popup_end();
    }
    ImGui::PopID();

    /* Three decimals tell apart every byte's worth, and keep the files tidy. */
    for (float &part : parts)
        part = roundf(part * 1000) / 1000;
    if (changed)
        *color = {parts[0], parts[1], parts[2], parts[3]};
    return changed;
}

bool itg_gui_choice_begin(const char *name, const char *shown) {
    ImGui::PushID(name);
    bool clicked = ImGui::InvisibleButton("##choice", {ImMax(ImGui::CalcItemWidth(), 1.0f), ITG_GUI_ROW});
    ImGui::PopID();
    if (clicked)
        ImGui::OpenPopup(name);

    ImRect area(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    ImGui::RenderFrame(area.Min, area.Max, ImGui::IsItemHovered() ? theme::raised : theme::field, false,
                       theme::rounding);
    paint_fitted({area.Min.x + 7, area.Min.y, area.Max.x - 20, area.Max.y}, theme::tone(ITG_TONE_PLAIN), shown);
    paint_fitted({area.Max.x - 20, area.Min.y, area.Max.x, area.Max.y}, theme::tone(ITG_TONE_DIM), ITG_ICON_EXPANDED);
    return itg_gui_popup_below_begin(name);
}

bool itg_gui_choice(const char *name, int *index, const char *const *choices) {
    int before = *index;
    if (itg_gui_choice_begin(name, before >= 0 ? choices[before] : "\u2014")) {
        for (int i = 0; choices[i]; i++)
            if (itg_gui_menu_item(nullptr, choices[i], nullptr, i == before, true))
                *index = i;
        itg_gui_popup_end();
    }
    return *index != before;
}

void itg_gui_focus_next(void) {
    /* Otherwise a field that was the last to be typed in keeps its cursor, instead of selecting all. */
    if (!ImGui::IsAnyItemActive())
        ImGui::GetCurrentContext()->InputTextState.ID = 0;
    ImGui::SetKeyboardFocusHere();
}

/* While a field is active, ImGui edits a copy of its own and ignores the caller's. */
static int follow_the_caller(ImGuiInputTextCallbackData *data) {
    if (const char *wanted = static_cast<const char *>(data->UserData)) {
        data->DeleteChars(0, data->BufTextLen);
        data->InsertChars(0, wanted);
    }
    return 0;
}

itg_typing itg_gui_input(const char *name, const char *hint, char *text, size_t capacity) {
    ImGui::PushID(name);
    ImGuiID id = ImGui::GetID("##input");
    const ImGuiInputTextState *state = ImGui::GetActiveID() == id ? ImGui::GetInputTextState(id) : nullptr;
    bool replaced = state && state->TextAIsValid && strcmp(state->TextA.Data, text) != 0;

    bool entered = ImGui::InputTextWithHint("##input", hint ? hint : "", text, capacity,
                                            ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackAlways,
                                            follow_the_caller, replaced ? text : nullptr);
    ImGui::PopID();
    return entered ? ITG_ENTERED : ImGui::IsItemEdited() && !replaced ? ITG_TYPED : ITG_UNTOUCHED;
}

const char *itg_gui_text_field(const char *name, const char *hint, const char *text) {
    constexpr int room_to_type = 4096;
    itg_gui *gui = current_gui();
    ImGui::PushID(name);
    ImGuiID id = ImGui::GetID("##field");

    itg_buffer *shown = &gui->scratch;
    itg_buffer_truncate(shown, 0);
    itg_append_text(shown, gui->draft_owner == id ? itg_buffer_text(&gui->draft) : text);
    itg_reserve(shown, shown->count + room_to_type);
    shown->items[shown->count] = 0;
    if (ImGui::InputTextWithHint("##field", hint ? hint : "", shown->items, size_t(shown->capacity),
                                 ImGuiInputTextFlags_AutoSelectAll)) {
        gui->draft_owner = id;
        itg_buffer_truncate(&gui->draft, 0);
        itg_append_text(&gui->draft, shown->items);
    }
    ImGui::PopID();

    if (gui->draft_owner != id || ImGui::IsItemActive())
        return nullptr;
    gui->draft_owner = 0;
    bool changed = ImGui::IsItemDeactivated() && strcmp(itg_buffer_text(&gui->draft), text) != 0;
    return changed ? itg_buffer_text(&gui->draft) : nullptr;
}
