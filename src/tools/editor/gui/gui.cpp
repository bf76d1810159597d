#include "tools/editor/gui/context.h"

static_assert(sizeof(itg_gui_vertex) == sizeof(ImDrawVert) && sizeof(ImDrawIdx) == sizeof(uint16_t));
static_assert(sizeof(ImTextureID) <= sizeof(itg_gui_texture));

static void *allocate(size_t size, void *) {
    return itg_resize(nullptr, size);
}

static void release(void *block, void *) {
    itg_free(block);
}

static void map_keys(ImGuiIO &io) {
    /* In the order of ImGuiKey. */
    static constexpr itg_key keys[ImGuiKey_COUNT] = {
        ITG_KEY_TAB,   ITG_KEY_LEFT,    ITG_KEY_RIGHT,     ITG_KEY_UP,
        ITG_KEY_DOWN,  ITG_KEY_PAGE_UP, ITG_KEY_PAGE_DOWN, ITG_KEY_HOME,
        ITG_KEY_END,   ITG_KEY_INSERT,  ITG_KEY_DELETE,    ITG_KEY_BACKSPACE,
        ITG_KEY_SPACE, ITG_KEY_ENTER,   ITG_KEY_ESCAPE,    ITG_KEY_KEYPAD_ENTER,
        ITG_KEY_A,     ITG_KEY_C,       ITG_KEY_V,         ITG_KEY_X,
        ITG_KEY_Y,     ITG_KEY_Z,
    };
    for (int i = 0; i < ImGuiKey_COUNT; i++)
        io.KeyMap[i] = keys[i];
}

itg_gui *itg_gui_new(itg_clipboard clipboard) {
    itg_gui *gui = itg_new(itg_gui);
    ImGui::SetAllocatorFunctions(allocate, release);
    gui->context = ImGui::CreateContext();
    gui->clipboard = clipboard;
    gui->mouse = {-FLT_MAX, -FLT_MAX};
    ImGui::SetCurrentContext(gui->context);

    ImGuiIO &io = ImGui::GetIO();
    io.UserData = gui;
    io.IniFilename = io.LogFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigDragClickToInputText = true;
    io.ConfigWindowsResizeFromEdges = false;
    io.ClipboardUserData = clipboard.context;
    io.GetClipboardTextFn = clipboard.get;
    io.SetClipboardTextFn = clipboard.set;
    /* The window system repeats keys. ImGui's own clock would repeat one that was tapped during a slow frame. */
    io.KeyRepeatDelay = FLT_MAX;
    map_keys(io);
    theme::apply();
    return gui;
}

void itg_gui_free(itg_gui *gui) {
    if (!gui)
        return;
    ImGui::DestroyContext(gui->context);
    itg_array_free(&gui->draft);
    itg_array_free(&gui->scratch);
    itg_free(gui);
}

static void feed_key(ImGuiIO &io, const itg_device_event *event) {
    io.KeysDown[event->label] = event->down;
    if (event->repeat)
        io.KeysDownDuration[event->label] = -1;
}

void itg_gui_feed(itg_gui *gui, const itg_device_event *event) {
    ImGuiIO &io = gui->context->IO;
    io.KeyShift = event->modifiers & ITG_SHIFT;
    io.KeyCtrl = event->modifiers & ITG_CTRL;
    io.KeyAlt = event->modifiers & ITG_ALT;

    switch (event->kind) {
    case ITG_KEY_EVENT:
        feed_key(io, event);
        break;
    case ITG_TEXT_TYPED:
        io.AddInputCharactersUTF8(event->text);
        break;
    case ITG_MOUSE_EVENT:
        if (event->button <= ITG_MOUSE_MIDDLE)
            io.MouseDown[event->button] = event->down;
        gui->mouse = event->position;
        break;
    case ITG_MOUSE_MOVED:
        gui->mouse = event->position;
        break;
    case ITG_WHEEL_TURNED:
        io.MouseWheel += event->motion.y;
        io.MouseWheelH -= event->motion.x;
        break;
    case ITG_MOUSE_EXITED:
        if (!io.MouseDown[ImGuiMouseButton_Left])
            gui->mouse = {-FLT_MAX, -FLT_MAX};
        break;
    case ITG_FOCUS_LOST:
        io.ClearInputKeys();
        memset(io.MouseDown, 0, sizeof io.MouseDown);
        break;
    default:
        break;
    }
}

void itg_gui_leave_field(itg_gui *gui) {
    gui->leaving_field = true;
}

bool itg_gui_grab_to_scroll(itg_gui *gui, itg_vec2 way) {
    gui->scrolls_across = fabsf(way.x) > fabsf(way.y);
    const ImGuiWindow *window = gui->context->HoveredWindow;
    while (window && (gui->scrolls_across ? window->ScrollMax.x : window->ScrollMax.y) < ITG_GUI_ROW / 2.0f)
        window = window->Flags & ImGuiWindowFlags_ChildWindow ? window->ParentWindow : nullptr;
    gui->scrolled = window ? window->ID : 0;
    return window != nullptr;
}

void itg_gui_scroll_grabbed(itg_gui *gui, itg_vec2 moved) {
    ImGui::SetCurrentContext(gui->context);
    ImGuiWindow *window = ImGui::FindWindowByID(gui->scrolled);
    if (window && gui->scrolls_across)
        window->Scroll.x -= moved.x / gui->scale;
    else if (window)
        window->Scroll.y -= moved.y / gui->scale;
}

void itg_gui_begin(itg_gui *gui, itg_vec2 size, float scale, double time) {
    ImGui::SetCurrentContext(gui->context);
    if (scale != gui->scale) {
        gui->scale = scale;
        theme::load_fonts(gui);
    }

    ImGuiIO &io = ImGui::GetIO();
    bool away = gui->mouse.x == -FLT_MAX;
    io.MousePos = away ? to_imgui(gui->mouse) : ImVec2(gui->mouse.x / scale, gui->mouse.y / scale);
    io.DisplaySize = {ceilf(size.x / scale), ceilf(size.y / scale)};
    io.DeltaTime = ImClamp(float(time - gui->time), 1e-5f, 1.0f);
    gui->time = time;
    ImGui::NewFrame();

    if (gui->leaving_field)
        ImGui::ClearActiveID();
    gui->leaving_field = false;
}

static itg_gui_cursor wanted_cursor() {
    switch (ImGui::GetMouseCursor()) {
    case ImGuiMouseCursor_TextInput:
        return ITG_GUI_BEAM;
    case ImGuiMouseCursor_ResizeEW:
        return ITG_GUI_RESIZE_X;
    case ImGuiMouseCursor_ResizeNS:
        return ITG_GUI_RESIZE_Y;
    default:
        return ITG_GUI_ARROW;
    }
}

/* ImGui puts text on whole points, which at a scale such as 1.5 is between pixels and blurs it. */
static void sharpen_text(float scale) {
    const ImDrawData *data = ImGui::GetDrawData();
    ImVec2 plain = ImGui::GetFontTexUvWhitePixel();
    for (int i = 0; i < data->CmdListsCount; i++)
        for (ImDrawVert &vertex : data->CmdLists[i]->VtxBuffer)
            if (vertex.uv.x != plain.x || vertex.uv.y != plain.y)
                vertex.pos.y = floorf(vertex.pos.y * scale + 0.51f) / scale;
}

void itg_gui_end(itg_gui *gui) {
    const ImGuiContext &context = *gui->context;
    gui->state.typing =
        context.ActiveId != 0 && context.InputTextState.ID == context.ActiveId && context.WantTextInputNextFrame == 1;
    ImGui::Render();
    if (gui->scale != floorf(gui->scale))
        sharpen_text(gui->scale);

    gui->state.has_mouse = context.IO.WantCaptureMouse;
    gui->state.mouse_known = ImGui::IsMousePosValid();
    gui->state.popup_open = !context.OpenPopupStack.empty();
    gui->state.active = context.ActiveId;
    gui->state.cursor = wanted_cursor();
}

itg_gui_state itg_gui_status(const itg_gui *gui) {
    return gui->state;
}

void itg_gui_batches(itg_gui *gui, void (*draw)(void *context, const itg_gui_batch *batch), void *context) {
    ImGui::SetCurrentContext(gui->context);
    const ImDrawData *data = ImGui::GetDrawData();
    for (int i = 0; data && i < data->CmdListsCount; i++) {
        const ImDrawList *list = data->CmdLists[i];
        for (const ImDrawCmd &command : list->CmdBuffer) {
            ImVec4 clip = command.ClipRect;
            float scale = gui->scale;
            itg_gui_batch batch = {
                reinterpret_cast<const itg_gui_vertex *>(list->VtxBuffer.Data + command.VtxOffset),
                list->IdxBuffer.Data + command.IdxOffset,
                int(command.ElemCount),
                {clip.x * scale, clip.y * scale, (clip.z - clip.x) * scale, (clip.w - clip.y) * scale},
                reinterpret_cast<uintptr_t>(command.TextureId),
            };
            if (batch.index_count > 0 && batch.clip.width > 0 && batch.clip.height > 0)
                draw(context, &batch);
        }
    }
}

itg_gui_atlas itg_gui_font_atlas(const itg_gui *gui) {
    return gui->atlas;
}
