#include "tools/editor/gui/context.h"

extern "C" {
#include "core/base/embedded.h"
}

#include <initializer_list>

ImU32 theme::tone(itg_tone tone) {
    static constexpr ImU32 tones[ITG_TONE_COUNT] = {
        IM_COL32(226, 230, 238, 255), IM_COL32(150, 158, 178, 255),
        IM_COL32(100, 108, 128, 255), accent,
        IM_COL32(116, 214, 150, 255), IM_COL32(240, 208, 100, 255),
        IM_COL32(255, 116, 112, 255), IM_COL32(134, 188, 255, 255),
    };
    return tones[tone];
}

itg_color itg_gui_tone(itg_tone tone) {
    ImVec4 color = ImGui::ColorConvertU32ToFloat4(theme::tone(tone));
    return {color.x, color.y, color.z, color.w};
}

static void paint(ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (ImGuiCol part : parts)
        ImGui::GetStyle().Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
}

void theme::apply() {
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = {8, 8};
    style.WindowMinSize = {1, 1};
    style.FramePadding = {7, (ITG_GUI_ROW - text_size) / 2};
    style.ItemSpacing = {4, 4};
    style.ItemInnerSpacing = {4, 4};
    style.WindowBorderSize = 0;
    style.ScrollbarSize = 10;
    style.DisabledAlpha = 0.4f;
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.ScrollbarRounding = rounding;
    style.PopupRounding = 6;
    style.AntiAliasedLinesUseTex = false;
    style.DisplaySafeAreaPadding = {4, 4};

    paint(tone(ITG_TONE_PLAIN), {ImGuiCol_Text});
    paint(tone(ITG_TONE_DIM), {ImGuiCol_TextDisabled});
    paint(panel, {ImGuiCol_WindowBg});
    paint(popup, {ImGuiCol_PopupBg});
    paint(field, {ImGuiCol_FrameBg, ImGuiCol_FrameBgActive});
    paint(line, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
    paint(raised, {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_FrameBgHovered, ImGuiCol_TabActive,
                   ImGuiCol_TabUnfocusedActive, ImGuiCol_TabHovered});
    paint(hovered, {ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive,
                    ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    paint(accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_DragDropTarget});
    paint(IM_COL32(255, 176, 84, 84), {ImGuiCol_TextSelectedBg});
    paint(IM_COL32(8, 9, 12, 120), {ImGuiCol_ModalWindowDimBg});
    paint(clear, {ImGuiCol_ScrollbarBg, ImGuiCol_Tab, ImGuiCol_TabUnfocused, ImGuiCol_NavHighlight});
}

static void add_font(const char *name, float size, const ImWchar *ranges, ImFontConfig config) {
    const itg_embedded *file = itg_embedded_find(itg_engine_files, name);
    config.FontDataOwnedByAtlas = false;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char *>(file->bytes), int(itg_embedded_size(file)), size,
                                               &config, ranges);
}

void theme::load_fonts(itg_gui *gui) {
    /* Latin, Greek, Cyrillic, punctuation and arrows. */
    static const ImWchar letters[] = {0x20, 0x17f, 0x391, 0x3c9, 0x400, 0x45f, 0x2013, 0x2026, 0x2190, 0x2193, 0};
    static const ImWchar icons[] = {0xf000, 0xf2e0, 0};
    ImGuiIO &io = ImGui::GetIO();
    io.Fonts->Clear();

    ImFontConfig text;
    text.OversampleH = 2;
    text.RasterizerMultiply = 1.15f;
    float pixels = ImFloor(text_size * gui->scale + 0.5f);
    add_font("fonts/text", pixels, letters, text);

    ImFontConfig symbols;
    symbols.MergeMode = true;
    symbols.OversampleH = 1;
    symbols.PixelSnapH = true;
    symbols.GlyphMinAdvanceX = pixels;
    add_font("fonts/icons", ImFloor(pixels * 0.875f), icons, symbols);
    io.Fonts->Fonts[0]->Scale = text_size / pixels;

    /* ImGui's own font is a bitmap, and is only sharp at whole multiples of its size. */
    ImFontConfig code;
    code.SizePixels = 13 * ImMax(1.0f, ImFloor(gui->scale + 0.5f));
    gui->code_font = io.Fonts->AddFontDefault(&code);
    gui->code_font->Scale = 1 / gui->scale;

    ImFontGlyphRangesBuilder kinds_of_file;
    ImVector<ImWchar> large;
    kinds_of_file.AddText(ITG_ICON_FILE ITG_ICON_FOLDER ITG_ICON_IMAGE ITG_ICON_CODE ITG_ICON_TILES ITG_ICON_TEXT
                              ITG_ICON_TINT ITG_ICON_PREFAB ITG_ICON_LEVEL ITG_ICON_CUBE);
    kinds_of_file.BuildRanges(&large);
    add_font("fonts/icons", 2 * pixels, large.Data, {});
    gui->large_icons = io.Fonts->Fonts.back();
    gui->large_icons->Scale = text_size / pixels;

    unsigned char *atlas = nullptr;
    io.Fonts->GetTexDataAsRGBA32(&atlas, &gui->atlas.width, &gui->atlas.height);
    gui->atlas.pixels = atlas;
    gui->atlas.version++;
}
