/* What the C++ files of this folder share. */
#pragma once

extern "C" {
#include "core/base/buffer.h"
#include "tools/editor/gui/widgets.h"
}

#include <imgui.h>
#include <imgui_internal.h>

struct itg_gui {
    ImGuiContext *context;
    itg_clipboard clipboard;
    ImFont *code_font, *large_icons;
    itg_gui_atlas atlas;
    itg_gui_state state;
    float scale;
    double time;
    itg_vec2 mouse; /* in pixels */
    bool leaving_field;
    ImGuiID scrolled; /* the window that a finger has hold of */
    bool scrolls_across;

    ImGuiID draft_owner;
    itg_buffer draft, scratch;
    ImGuiID rested_on; /* for tooltips */
    double rested_since;
    int rested_frame;
};

namespace theme {
constexpr ImU32 bar = IM_COL32(19, 21, 27, 255);
constexpr ImU32 panel = IM_COL32(27, 30, 38, 255);
constexpr ImU32 popup = IM_COL32(33, 37, 47, 255);
constexpr ImU32 field = IM_COL32(16, 18, 23, 255);
constexpr ImU32 raised = IM_COL32(43, 48, 61, 255);
constexpr ImU32 hovered = IM_COL32(55, 62, 79, 255);
constexpr ImU32 line = IM_COL32(49, 54, 68, 255);
constexpr ImU32 accent = IM_COL32(255, 176, 84, 255);
constexpr ImU32 accent_hovered = IM_COL32(255, 196, 124, 255);
constexpr ImU32 accent_wash = IM_COL32(255, 176, 84, 46);
constexpr ImU32 hover_wash = IM_COL32(255, 255, 255, 16);
constexpr ImU32 clear = 0;
constexpr float rounding = 4;
constexpr float text_size = 16;

void apply();
/* Makes the fonts and their atlas for the gui's scale. */
void load_fonts(itg_gui *gui);
ImU32 tone(itg_tone tone);
} // namespace theme

inline itg_gui *current_gui() {
    return static_cast<itg_gui *>(ImGui::GetIO().UserData);
}

inline ImVec2 to_imgui(itg_vec2 point) {
    return {point.x, point.y};
}

inline itg_vec2 from_imgui(ImVec2 point) {
    return {point.x, point.y};
}

inline ImU32 to_imgui(itg_color color) {
    return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, color.a});
}

inline ImRect to_imgui(itg_rect area) {
    return {area.x, area.y, area.x + area.width, area.y + area.height};
}

/* One line, centred from top to bottom, and cut with an ellipsis if it is too long. */
void paint_fitted(ImRect area, ImU32 color, const char *text);
