#include "tools/editor/gui/context.h"

void paint_fitted(ImRect area, ImU32 color, const char *text) {
    area.Min.y = ImFloor(area.GetCenter().y - ImGui::GetFontSize() / 2);
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), area.Min, area.Max, area.Max.x, area.Max.x, text, nullptr,
                              nullptr);
    ImGui::PopStyleColor();
}

void itg_gui_text(itg_tone tone, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ImGui::AlignTextToFramePadding();
    ImGui::TextColoredV(ImGui::ColorConvertU32ToFloat4(theme::tone(tone)), format, arguments);
    va_end(arguments);
}

void itg_gui_paragraph(itg_tone tone, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ImGui::PushStyleColor(ImGuiCol_Text, theme::tone(tone));
    ImGui::TextWrappedV(format, arguments);
    ImGui::PopStyleColor();
    va_end(arguments);
}

void itg_gui_code_begin(void) {
    ImGui::PushFont(current_gui()->code_font);
}

void itg_gui_code_end(void) {
    ImGui::PopFont();
}

static bool mouse_has_rested() {
    itg_gui *gui = current_gui();
    ImGuiID item = ImGui::GetCurrentWindow()->GetIDFromRectangle({ImGui::GetItemRectMin(), ImGui::GetItemRectMax()});
    if (item != gui->rested_on || ImGui::GetFrameCount() > gui->rested_frame + 1)
        gui->rested_since = gui->time;
    gui->rested_on = item;
    gui->rested_frame = ImGui::GetFrameCount();
    return gui->time - gui->rested_since > 0.35;
}

void itg_gui_tooltip(const char *text, const char *shortcut) {
    if (!text || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyMouseDown() ||
        !mouse_has_rested())
        return;

    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1.0f);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 5.0f);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {8, 6});
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(320);
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    if (shortcut && *shortcut) {
        ImGui::SameLine(0, 12);
        ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(theme::accent), "%s", shortcut);
    }
    ImGui::EndTooltip();
    ImGui::PopStyleVar(3);
}

bool itg_gui_button(const char *name, itg_button_style style, float width) {
    struct look {
        ImU32 fill, hovered, text;
    };
    const look looks[] = {
        {theme::raised, theme::hovered, theme::tone(ITG_TONE_PLAIN)},
        {theme::accent, theme::accent_hovered, theme::bar},
        {theme::clear, theme::raised, IM_COL32(196, 202, 216, 255)},
        {theme::accent_wash, IM_COL32(255, 176, 84, 72), theme::accent},
    };

    ImGui::PushStyleColor(ImGuiCol_Button, looks[style].fill);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, looks[style].hovered);
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, looks[style].hovered);
    ImGui::PushStyleColor(ImGuiCol_Text, looks[style].text);
    bool clicked = ImGui::Button(name, {width, ITG_GUI_ROW});
    ImGui::PopStyleColor(4);
    return clicked;
}

bool itg_gui_icon_button(const char *icon, bool lit, const char *tooltip) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    bool clicked = itg_gui_button(icon, lit ? ITG_LIT_BUTTON : ITG_FLAT_BUTTON, ITG_GUI_ROW);
    ImGui::PopStyleVar();
    itg_gui_tooltip(tooltip, nullptr);
    return clicked;
}

bool itg_gui_show_row(const char *name, itg_gui_row row) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImVec2 size(ImMax(ImGui::GetContentRegionAvail().x, 1.0f), ITG_GUI_ROW);
    bool clicked = ImGui::InvisibleButton(name, size, ImGuiButtonFlags_AllowItemOverlap);
    ImGui::SetItemAllowOverlap();
    ImGui::PopStyleVar();

    ImRect area(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    if (row.selected || itg_gui_last_item().hovered)
        ImGui::GetWindowDrawList()->AddRectFilled(
            area.Min, area.Max, row.selected ? theme::accent_wash : theme::hover_wash, theme::rounding);

    area.Min.x += row.indent + 5;
    area.Max.x -= row.spare + 5;
    if (row.icon) {
        itg_tone tone = row.selected ? ITG_TONE_ACCENT : row.tone == ITG_TONE_PLAIN ? ITG_TONE_DIM : row.tone;
        paint_fitted(area, theme::tone(tone), row.icon);
        area.Min.x += 22;
    }
    if (row.note) {
        float left = ImMax(area.Max.x - itg_gui_text_width(row.note) - 1, area.GetCenter().x);
        paint_fitted({left, area.Min.y, area.Max.x, area.Max.y}, theme::tone(ITG_TONE_DIM), row.note);
        area.Max.x = left - 8;
    }
    if (row.text)
        paint_fitted(area, theme::tone(row.tone), row.text);
    return clicked;
}

bool itg_gui_area(const char *name, itg_vec2 size) {
    ImVec2 whole = ImGui::CalcItemSize({size.x == 0 ? -FLT_MIN : size.x, size.y == 0 ? -FLT_MIN : size.y}, 1, 1);
    return ImGui::InvisibleButton(name, whole);
}

itg_gui_item itg_gui_last_item(void) {
    ImVec2 at = ImGui::GetItemRectMin(), size = ImGui::GetItemRectSize();
    bool over = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                ImGui::IsMouseHoveringRect(at, ImGui::GetItemRectMax());
    return {
        {at.x, at.y, size.x, size.y},
        over,
        ImGui::IsItemActive(),
        ImGui::IsItemActive() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left),
        over && ImGui::IsMouseReleased(ImGuiMouseButton_Right),
    };
}

itg_vec2 itg_gui_mouse(void) {
    return from_imgui(ImGui::GetMousePos());
}

bool itg_gui_clicked(void) {
    return ImGui::IsMouseClicked(ImGuiMouseButton_Left);
}

bool itg_gui_clicked_outside(void) {
    return ImGui::IsMouseClicked(ImGuiMouseButton_Left) && ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows) &&
           !ImGui::GetCurrentWindow()->Rect().Contains(ImGui::GetMousePos());
}

bool itg_gui_key_pressed(itg_key key) {
    return ImGui::IsKeyPressed(key);
}

void itg_gui_drag_source(const char *kind, const void *bytes, size_t size, const char *text) {
    if (!ImGui::BeginDragDropSource(ImGuiDragDropFlags_SourceNoHoldToOpenOthers))
        return;
    ImGui::SetDragDropPayload(kind, bytes, size);
    ImGui::TextUnformatted(text);
    ImGui::EndDragDropSource();
}

const void *itg_gui_drop_target(const char *kind, bool *dropped) {
    *dropped = false;
    if (!ImGui::BeginDragDropTarget())
        return nullptr;

    const ImGuiPayload *payload = ImGui::AcceptDragDropPayload(kind, ImGuiDragDropFlags_AcceptPeekOnly);
    ImGui::EndDragDropTarget();
    if (!payload)
        return nullptr;

    /* ImGui's own test wants a pass with the button down over the target, which a quick drag may not have. */
    *dropped = !ImGui::IsMouseDown(ImGuiMouseButton_Left);
    return payload->Data;
}

void itg_gui_paint_box(itg_rect area, itg_color color, float rounding) {
    ImRect box = to_imgui(area);
    ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, to_imgui(color), rounding);
}

void itg_gui_paint_frame(itg_rect area, itg_color color, float rounding) {
    ImRect box = to_imgui(area);
    ImGui::GetWindowDrawList()->AddRect(box.Min, box.Max, to_imgui(color), rounding);
}

void itg_gui_paint_line(itg_vec2 from, itg_vec2 to, itg_color color, float thickness) {
    ImGui::GetWindowDrawList()->AddLine(to_imgui(from), to_imgui(to), to_imgui(color), thickness);
}

void itg_gui_paint_triangle(itg_vec2 a, itg_vec2 b, itg_vec2 c, itg_color color) {
    /* With soft edges, the seams between neighbours would show. */
    ImDrawList *list = ImGui::GetWindowDrawList();
    ImDrawListFlags flags = list->Flags;
    list->Flags &= ~ImDrawListFlags_AntiAliasedFill;
    list->AddTriangleFilled(to_imgui(a), to_imgui(b), to_imgui(c), to_imgui(color));
    list->Flags = flags;
}

void itg_gui_paint_handle(itg_vec2 centre, itg_color color) {
    itg_vec2 at = {ImFloor(centre.x), ImFloor(centre.y)};
    itg_gui_paint_box({at.x - 4, at.y - 4, 9, 9}, {0, 0, 0, 0.8f}, 0);
    itg_gui_paint_box({at.x - 3, at.y - 3, 7, 7}, color, 0);
}

void itg_gui_paint_text(itg_vec2 position, itg_tone tone, const char *text) {
    ImGui::GetWindowDrawList()->AddText(to_imgui(position), theme::tone(tone), text);
}

void itg_gui_paint_fitted(itg_rect area, itg_tone tone, const char *text) {
    paint_fitted(to_imgui(area), theme::tone(tone), text);
}

void itg_gui_paint_icon(itg_rect area, itg_tone tone, const char *icon) {
    ImFont *font = current_gui()->large_icons;
    float size = font->FontSize * font->Scale;
    ImVec2 middle = to_imgui(area).GetCenter(), extent = font->CalcTextSizeA(size, FLT_MAX, 0, icon);
    ImVec2 corner(ImFloor(middle.x - extent.x / 2), ImFloor(middle.y - extent.y / 2));
    ImGui::GetWindowDrawList()->AddText(font, size, corner, theme::tone(tone), icon);
}

void itg_gui_image(itg_gui_texture texture, itg_rect area, itg_rect source) {
    ImRect box = to_imgui(area), uv = to_imgui(source);
    auto id = reinterpret_cast<ImTextureID>(uintptr_t(texture)); // NOLINT(performance-no-int-to-ptr)
    ImGui::GetWindowDrawList()->AddImage(id, box.Min, box.Max, uv.Min, uv.Max);
}
