#include "runtime/script/script.h"
#include "sim/places/places.h"
#include "tools/editor/panels/form.h"
#include "tools/editor/selecting.h"

typedef struct {
    itg_ids ids; /* a copy of the owners, which a command may change while they are shown */
    int selection_version, revision;
    bool shared[ITG_MAX_TYPES]; /* whether all of them have each type */
} inspector;

static void release(void *state) {
    itg_array_free(&((inspector *)state)->ids);
}

static const itg_editor_part part = {sizeof(inspector), release};

static void follow_selection(const itg_editor *editor, inspector *panel) {
    if (panel->selection_version == editor->selection_version && panel->revision == editor->stage.revision)
        return;

    panel->selection_version = editor->selection_version;
    panel->revision = editor->stage.revision;
    panel->ids.count = 0;
    itg_each (id, &editor->owners)
        if (itg_document_node(editor->document, *id))
            itg_push(&panel->ids, *id);

    for (int type = 0; type < itg_type_count(editor->engine->registry); type++) {
        const char *name = itg_type_at(editor->engine->registry, type)->name;
        panel->shared[type] = true;
        for (int i = 0; panel->shared[type] && i < panel->ids.count; i++)
            panel->shared[type] = json_object_get(itg_document_node(editor->document, panel->ids.items[i])->data, name);
    }
}

/* Adds it to each node that lacks it, or removes it from all. */
static void set_component(itg_editor *editor, const itg_ids *ids, const itg_component_type *type, bool present) {
    json_t *fields = present ? json_object() : NULL;
    itg_error error;
    bool done = true;

    itg_document_begin(editor->document, present ? "Add a component" : "Remove a component");
    itg_each (id, ids)
        if (done && !(present && json_object_get(itg_document_node(editor->document, *id)->data, type->name)))
            done = itg_document_set(editor->document, *id, type->name, fields, &error);
    itg_editor_finish(editor, done, &error);
    json_decref(fields);
}

static void show_buttons(itg_editor *editor, const char *const labels[], const char *const commands[], int count) {
    float width = floorf((itg_gui_room().width + 4) / (float)count) - 4;
    for (int i = 0; i < count; i++) {
        if (i > 0)
            itg_gui_same_line();
        if (itg_gui_button(labels[i], ITG_BUTTON, width))
            itg_editor_run(editor, commands[i]);
        itg_gui_tooltip(commands[i], itg_command_shortcut(itg_editor_find(editor, commands[i])).text);
    }
}

static void show_prefab(itg_editor *editor, itg_id id) {
    const itg_authored *node = itg_document_node(editor->document, id);
    const itg_authored *instance = node->instance ? itg_document_node(editor->document, node->instance) : NULL;
    if (!instance)
        return;

    itg_gui_text(ITG_TONE_PREFAB, " " ITG_ICON_PREFAB "  %s",
                 itg_path_stem(json_string_value(json_object_get(instance->data, "prefab"))).text);
    show_buttons(editor, (const char *const[]){"Apply", "Revert", "Unpack"},
                 (const char *const[]){"Apply to prefab", "Revert to prefab", "Unpack prefab"}, 3);
}

static void move_to_sector(itg_editor *editor, const itg_ids *ids, const char *name) {
    itg_error error;
    bool done = true;
    itg_document_begin(editor->document, "Move to a sector");
    itg_each (id, ids)
        done = done &&
               (itg_editor_has_ancestor(editor, *id) || itg_document_set_sector(editor->document, *id, name, &error));
    itg_editor_finish(editor, done, &error);
}

static void show_sector(itg_editor *editor, const itg_ids *ids) {
    const itg_atlas *atlas = itg_document_atlas(editor->document);
    const itg_sector *own = itg_document_sector_of(editor->document, ids->items[0]);
    if (!own || atlas->sectors.count < 2)
        return;

    itg_gui_label("sector", ITG_TONE_DIM);
    itg_gui_tooltip("The file that it is saved in, and is loaded with", NULL);
    itg_gui_same_line();
    if (!itg_gui_choice_begin("##sector", itg_sector_name(atlas, own)))
        return;

    itg_options options = {0};
    itg_each (sector, &atlas->sectors) {
        const char *doc = sector->kind == ITG_BOUNDLESS_SECTOR ? "Always loaded" : itg_sector_zone(atlas, sector);
        itg_push(&options, ((itg_option){itg_sector_name(atlas, sector), doc, sector == own}));
    }
    int chosen = itg_show_options(editor, ITG_ICON_SEARCH " Find a sector", &options);
    if (chosen >= 0)
        move_to_sector(editor, ids, options.items[chosen].name);
    itg_array_free(&options);
    itg_gui_popup_end();
}

/* Below the fields, so that they stay where they are when a node starts or stops being away. */
static void show_ghost(itg_editor *editor, itg_id id) {
    const itg_piece *piece = itg_stage_piece(&editor->stage, id);
    bool alive = itg_alive(editor->world, itg_node_with_id(editor->world, id));
    if (!piece || !itg_editor_has_node(editor, id) || (alive && !piece->strayed && !piece->is_actor))
        return;

    itg_gui_label("in the game", ITG_TONE_FAINT);
    itg_gui_same_line();
    const itg_live_sector *home = itg_live_sector_of(editor->world, itg_document_node(editor->document, id)->file);
    if (!alive && !(home && home->loaded)) {
        itg_gui_text(ITG_TONE_FAINT, "its sector is dormant");
        return;
    }

    if (alive)
        itg_gui_text(ITG_TONE_FAINT, piece->strayed ? "at %.2f, %.2f" : "as authored", piece->live.origin.x,
                     piece->live.origin.y);
    else
        itg_gui_text(ITG_TONE_WARNING, "destroyed");
    show_buttons(editor, (const char *const[]){ITG_ICON_PIN " Keep pose", ITG_ICON_RESTART " Respawn"},
                 (const char *const[]){"Keep live pose", "Respawn"}, 2);
}

static void show_node(itg_editor *editor, const itg_ids *ids) {
    itg_form form = {editor, &itg_node_type, ids->items, ids->count};
    itg_show_bare_field(&form, "enabled");
    itg_gui_tooltip("Only enabled nodes update, draw and collide", NULL);
    itg_gui_same_line();
    itg_show_bare_field(&form, "name");
    if (ids->count > 1)
        itg_gui_text(ITG_TONE_DIM, "  %d nodes", ids->count);

    itg_show_form(&form);
    show_sector(editor, ids);
    show_ghost(editor, ids->items[0]);
    show_prefab(editor, ids->items[0]);
}

static void show_component(itg_editor *editor, const itg_ids *ids, const itg_component_type *type) {
    itg_gui_push_name(type->name);
    itg_gui_gap(2);
    bool open = itg_gui_section(type->name);
    itg_gui_tooltip(type->doc, NULL);
    itg_gui_align_right(ITG_GUI_ROW);
    bool removed = itg_gui_icon_button(ITG_ICON_TRASH, false, "Remove this component");

    if (open)
        itg_show_form(&(itg_form){editor, type, ids->items, ids->count});
    if (removed)
        set_component(editor, ids, type, false);
    itg_gui_pop_id();
}

static int compare_options(const void *first, const void *second) {
    return strcmp(((const itg_option *)first)->name, ((const itg_option *)second)->name);
}

static void show_adding(itg_editor *editor, const inspector *panel) {
    itg_gui_gap(4);
    if (itg_gui_button(ITG_ICON_ADD " Add a component", ITG_BUTTON, -FLT_MIN))
        itg_gui_open_popup("components");
    if (!itg_gui_popup_below_begin("components"))
        return;

    const itg_registry *registry = editor->engine->registry;
    itg_options options = {0};
    for (int i = 0; i < itg_type_count(registry); i++)
        if (!panel->shared[i])
            itg_push(&options, ((itg_option){itg_type_at(registry, i)->name, itg_type_at(registry, i)->doc}));
    itg_sort_array(&options, compare_options);

    int chosen = itg_show_options(editor, ITG_ICON_SEARCH " Find a component", &options);
    if (chosen >= 0)
        set_component(editor, &panel->ids, itg_type_find(registry, options.items[chosen].name, NULL), true);
    itg_array_free(&options);
    itg_gui_popup_end();
}

static void show_welcome(itg_editor *editor) {
    bool in_3d = itg_editor_in_3d(editor);
    const char *const suggested[] = {in_3d ? "Block out" : "Draw a brush", "Play from here", "Find a command\u2026",
                                     "Game settings\u2026", "Keys"};
    itg_gui_text(ITG_TONE_PLAIN, "Nothing is selected");
    itg_gui_paragraph(ITG_TONE_DIM, "Click something to change it. %s",
                      in_3d ? "Hold the right button to look, and fly with W, A, S and D. The middle button orbits."
                            : "Point at a brush and drag its corners to reshape it.");
    itg_gui_gap(6);
    for (int i = 0; i < ITG_COUNT(suggested); i++) {
        const itg_editor_command *command = itg_editor_find(editor, suggested[i]);
        if (itg_gui_show_row(command->name,
                             (itg_gui_row){command->icon, command->name, itg_command_shortcut(command).text}))
            itg_editor_do(editor, command);
    }
}

void itg_show_inspector(itg_editor *editor) {
    inspector *panel = itg_editor_state(editor, &part);
    follow_selection(editor, panel);
    if (panel->ids.count == 0) {
        show_welcome(editor);
        return;
    }

    itg_gui_scroll_begin("fields", itg_v2(0, 0));
    show_node(editor, &panel->ids);

    /* A script's props are what a designer comes for, so they come first. */
    for (int scripts = 1; scripts >= 0; scripts--) {
        for (int i = 0; i < itg_type_count(editor->engine->registry); i++) {
            const itg_component_type *type = itg_type_at(editor->engine->registry, i);
            if (panel->shared[i] && (type == &itg_script_type) == scripts)
                show_component(editor, &panel->ids, type);
        }
    }
    show_adding(editor, panel);
    itg_gui_scroll_end();
}
