#include "tools/editor/gui/context.h"

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                          ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoFocusOnAppearing |
                                          ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoNav;

void itg_gui_panel_begin(const char *name, itg_rect area, itg_panel_style style) {
    bool floating = style == ITG_FLOATING || style == ITG_CORNER;
    ImGui::SetNextWindowPos({area.x, area.y}, ImGuiCond_Always, {style == ITG_FLOATING ? 0.5f : 0, 0});
    ImGui::SetNextWindowSize({area.width, area.height});

    ImVec2 padding = style == ITG_BAR ? ImVec2(6, (area.height - ITG_GUI_ROW) / 2)
                     : floating       ? ImVec2(4, 4)
                                      : ImVec2(8, 6);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, floating ? 7.0f : 0.0f);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, floating ? 1.0f : 0.0f);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, style == ITG_BAR ? theme::bar : theme::panel);
    ImGui::Begin(name, nullptr,
                 fixed_window |
                     (floating ? ImGuiWindowFlags_AlwaysAutoResize : ImGuiWindowFlags_NoBringToFrontOnFocus));
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(3);
    ImGui::PushItemWidth(-FLT_MIN);
}

void itg_gui_panel_end(void) {
    ImGui::PopItemWidth();
    ImGui::End();
}

bool itg_gui_splitter(const char *name, itg_rect area, itg_vec2 *mouse) {
    ImGui::SetNextWindowPos({area.x, area.y});
    ImGui::SetNextWindowSize({area.width, area.height});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin(name, nullptr, fixed_window | ImGuiWindowFlags_NoBackground);
    ImGui::PopStyleVar();

    ImGui::InvisibleButton(name, {ImMax(area.width, 1.0f), ImMax(area.height, 1.0f)});
    bool held = ImGui::IsItemActive(), lit = held || ImGui::IsItemHovered(), upright = area.height > area.width;
    if (lit)
        ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);

    ImRect line = to_imgui(area);
    float inset = (ImMin(area.width, area.height) - (lit ? 3.0f : 1.0f)) / 2;
    line.Expand(upright ? ImVec2(-inset, 0) : ImVec2(0, -inset));
    ImGui::GetWindowDrawList()->AddRectFilled(line.Min, line.Max, lit ? theme::accent : theme::line);
    ImGui::End();

    *mouse = from_imgui(ImGui::GetMousePos());
    return held && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1);
}

void itg_gui_scroll_begin(const char *name, itg_vec2 size) {
    ImGui::BeginChild(name, to_imgui(size), false, ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoMove);
    ImGui::PushItemWidth(-FLT_MIN);
}

void itg_gui_scroll_end(void) {
    ImGui::PopItemWidth();
    ImGui::EndChild();
}

void itg_gui_scroll_to(float top, float bottom) {
    if (top < ImGui::GetScrollY())
        ImGui::SetScrollY(top);
    else if (bottom > ImGui::GetScrollY() + ImGui::GetWindowHeight())
        ImGui::SetScrollY(bottom - ImGui::GetWindowHeight());
}

void itg_gui_follow_end(void) {
    if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY())
        ImGui::SetScrollHereY(1);
}

itg_gui_list itg_gui_list_begin(int count, float row_height) {
    float top = ImGui::GetCursorPosY(), hidden = ImGui::GetScrollY() - top;
    int first = ImClamp(int(hidden / row_height), 0, count);
    int end = ImClamp(int((hidden + ImGui::GetWindowHeight()) / row_height) + 1, first, count);
    ImGui::SetCursorPosY(top + float(first) * row_height);
    return {first, end, count, top, row_height};
}

void itg_gui_list_end(itg_gui_list list) {
    ImGui::SetCursorPosY(list.top + float(list.count) * list.height);
}

void itg_gui_push_id(uint64_t id) {
    const char *bytes = reinterpret_cast<const char *>(&id);
    ImGui::PushOverrideID(ImHashData(bytes, sizeof id, ImGui::GetCurrentWindow()->IDStack.back()));
}

void itg_gui_push_name(const char *name) {
    ImGui::PushID(name);
}

void itg_gui_pop_id(void) {
    ImGui::PopID();
}

void itg_gui_disable_begin(bool disabled) {
    ImGui::BeginDisabled(disabled);
}

void itg_gui_disable_end(void) {
    ImGui::EndDisabled();
}

void itg_gui_same_line(void) {
    ImGui::SameLine();
}

void itg_gui_align_right(float width) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - width);
}

void itg_gui_gap(float height) {
    ImGui::Dummy({0, height});
}

void itg_gui_separator(void) {
    ImGui::Separator();
}

void itg_gui_divider(void) {
    ImGui::SameLine();
    ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled({at.x + 3, at.y + 4}, {at.x + 4, at.y + ITG_GUI_ROW - 4}, theme::line);
    ImGui::Dummy({7, ITG_GUI_ROW});
    ImGui::SameLine();
}

void itg_gui_next_width(float width) {
    ImGui::SetNextItemWidth(width == 0 ? -FLT_MIN : width);
}

itg_rect itg_gui_room(void) {
    ImVec2 at = ImGui::GetCursorScreenPos(), size = ImGui::GetContentRegionAvail();
    return {at.x, at.y, size.x, size.y};
}

void itg_gui_place(itg_vec2 position) {
    ImGui::SetCursorScreenPos(to_imgui(position));
}

itg_vec2 itg_gui_screen_size(void) {
    return from_imgui(ImGui::GetIO().DisplaySize);
}

float itg_gui_text_width(const char *text) {
    return ImGui::CalcTextSize(text, nullptr, true).x;
}

static bool fold(const char *name, bool is_heading) {
    bool *open = ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(name), is_heading);
    if (ImGui::InvisibleButton(name, {ImMax(ImGui::GetContentRegionAvail().x, 1.0f), ITG_GUI_ROW}))
        *open = !*open;
    ImGui::SetItemAllowOverlap();

    ImRect area(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    ImU32 fill = ImGui::IsItemHovered() ? theme::hovered : is_heading ? theme::raised : theme::clear;
    ImGui::GetWindowDrawList()->AddRectFilled(area.Min, area.Max, fill, theme::rounding);
    area.Min.x += 3;
    paint_fitted(area, theme::tone(ITG_TONE_DIM), *open ? ITG_ICON_EXPANDED : ITG_ICON_COLLAPSED);
    area.Min.x += 18;
    paint_fitted(area, theme::tone(is_heading ? ITG_TONE_PLAIN : ITG_TONE_DIM), name);
    return *open;
}

bool itg_gui_section(const char *name) {
    return fold(name, true);
}

bool itg_gui_fold(const char *name) {
    return fold(name, false);
}

void itg_gui_label(const char *text, itg_tone tone) {
    float width = ImClamp(ImFloor(ImGui::GetContentRegionAvail().x * 0.38f), 56.0f, 150.0f);
    ImGui::PushID("label");
    ImGui::InvisibleButton(text, {width, ITG_GUI_ROW});
    ImGui::PopID();

    ImRect area(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    area.Min.x += 6;
    paint_fitted(area, ImGui::GetColorU32(theme::tone(tone)), text);
}

/* ---- Menus and dialogs ---- */

void itg_gui_open_popup(const char *name) {
    ImGui::OpenPopup(name);
}

void itg_gui_close_popup(void) {
    ImGui::CloseCurrentPopup();
}

bool itg_gui_popup_begin(const char *name) {
    ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, ImGui::GetIO().DisplaySize.y - 48});
    if (!ImGui::BeginPopup(name, ImGuiWindowFlags_NoMove))
        return false;

    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {9, 7});
    if (itg_gui_escaped())
        ImGui::CloseCurrentPopup();
    return true;
}

bool itg_gui_popup_below_begin(const char *name) {
    const ImGuiContext &context = *ImGui::GetCurrentContext();
    const ImGuiWindow *popup =
        ImGui::IsPopupOpen(name) ? context.OpenPopupStack[context.BeginPopupStack.Size].Window : nullptr;
    ImVec2 size = popup ? popup->Size : ImVec2(), screen = context.IO.DisplaySize;
    ImGui::SetNextWindowPos({ImMin(ImGui::GetItemRectMin().x, screen.x - size.x - 4),
                             ImMin(ImGui::GetItemRectMax().y + 4, screen.y - size.y - 4)});
    return itg_gui_popup_begin(name);
}

bool itg_gui_dropdown_begin(const char *name, const char *tooltip) {
    ImGuiContext &context = *ImGui::GetCurrentContext();
    bool open = ImGui::IsPopupOpen(name);
    bool clicked = itg_gui_button(name, open ? ITG_BUTTON : ITG_FLAT_BUTTON, 0);
    if (tooltip)
        itg_gui_tooltip(tooltip, nullptr);

    /* As in a menu bar, the mouse slides from one open menu to its neighbour. */
    bool slid = !open && !context.OpenPopupStack.empty() &&
                context.OpenPopupStack[0].OpenParentId == ImGui::GetCurrentWindow()->IDStack.back() &&
                ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup);
    if (clicked || slid)
        ImGui::OpenPopup(name);

    return itg_gui_popup_below_begin(name);
}

bool itg_gui_context_begin(const char *name) {
    ImGui::OpenPopupOnItemClick(name, ImGuiPopupFlags_MouseButtonRight);
    return itg_gui_popup_begin(name);
}

bool itg_gui_dialog_begin(const char *name, float width) {
    if (!ImGui::IsPopupOpen(name))
        ImGui::OpenPopup(name);

    ImVec2 screen = ImGui::GetIO().DisplaySize;
    width = ImMin(width, screen.x - 16);
    ImGui::SetNextWindowPos({ImFloor(screen.x / 2), ImFloor(screen.y * 0.14f)}, ImGuiCond_Always, {0.5f, 0});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y * 0.82f});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {14, 12});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8.0f);
    bool open = ImGui::BeginPopupModal(name, nullptr,
                                       ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                                           ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoSavedSettings);
    ImGui::PopStyleVar(2);
    if (open)
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 6});
    return open;
}

void itg_gui_popup_end(void) {
    ImGui::PopStyleVar();
    ImGui::EndPopup();
}

bool itg_gui_just_opened(void) {
    return ImGui::IsWindowAppearing();
}

bool itg_gui_escaped(void) {
    const ImGuiContext &context = *ImGui::GetCurrentContext();
    return itg_gui_key_pressed(ITG_KEY_ESCAPE) && !context.IO.WantTextInput &&
           context.OpenPopupStack.Size == context.BeginPopupStack.Size;
}

bool itg_gui_submenu_begin(const char *name) {
    return ImGui::BeginMenuEx(name, " ");
}

void itg_gui_submenu_end(void) {
    ImGui::EndMenu();
}

bool itg_gui_menu_item(const char *icon, const char *name, const char *shortcut, bool checked, bool enabled) {
    return ImGui::MenuItemEx(name, icon, shortcut, checked, enabled);
}
