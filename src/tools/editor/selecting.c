#include "tools/editor/selecting.h"

#include "tools/editor/parts.h"

/* The Document's bytes are this and then the keys, or nothing at all for node mode with nothing selected. */
typedef uint64_t stored_mode;

static void list_owners(itg_editor *editor) {
    editor->owners.count = 0;
    itg_each (key, &editor->selection)
        if (editor->owners.count == 0 || itg_last(&editor->owners) != key->owner)
            itg_push(&editor->owners, key->owner);
    editor->selection_version++;
}

void itg_editor_commit_selection(itg_editor *editor) {
    itg_buffer bytes = {0};
    stored_mode mode = editor->viewport.now.mode;
    if (mode != ITG_NODE_HANDLE || editor->selection.count > 0)
        itg_append(&bytes, &mode, sizeof mode);
    if (editor->selection.count > 0)
        itg_append(&bytes, editor->selection.items, (size_t)editor->selection.count * sizeof(itg_handle_key));

    itg_document_select(editor->document, bytes.items, (size_t)bytes.count);
    editor->selection_read = itg_document_selection_revision(editor->document);
    itg_array_free(&bytes);
    list_owners(editor);
}

typedef struct {
    const itg_selection *wanted;
    itg_selection *kept;
} sieve;

static void keep_if_wanted(void *context, itg_handle_key key, const uint32_t indices[3]) {
    const sieve *parts = context;
    (void)indices;
    if (itg_selection_has(parts->wanted, key))
        itg_push(parts->kept, key);
}

static void keep_what_exists(itg_editor *editor) {
    itg_selection kept = {0};
    for (int i = 0; i < editor->selection.count;) {
        itg_id id = editor->selection.items[i].owner;
        itg_selection own = itg_selection_of(&editor->selection, id);
        const itg_piece *piece = itg_stage_piece(&editor->stage, id);
        i += own.count;

        if (piece && own.items[0].kind == ITG_NODE_HANDLE)
            itg_push(&kept, own.items[0]);
        if (piece && piece->mesh)
            itg_visit_parts(piece->mesh, id, itg_last(&own).kind, keep_if_wanted, &(sieve){&own, &kept});
    }

    bool pruned = kept.count != editor->selection.count;
    itg_selection_tidy(&kept);
    itg_array_free(&editor->selection);
    editor->selection = kept;
    if (pruned)
        list_owners(editor);
}

static void decode(itg_editor *editor, itg_bytes bytes) {
    stored_mode mode;
    itg_reader reader = itg_reader_of(bytes.data, bytes.size);
    itg_read(&reader, &mode, sizeof mode);
    editor->viewport.now.mode = (itg_handle_kind)mode;
    editor->selection.count = 0;
    for (itg_handle_key key; itg_read(&reader, &key, sizeof key);)
        itg_push(&editor->selection, key);
    list_owners(editor);
}

void itg_editor_read_selection(itg_editor *editor) {
    /* A drag owns the selection, and may have its triangles cut anew under it. */
    if (editor->gesture.state == ITG_DRAGGING)
        return;

    int revision = itg_document_selection_revision(editor->document);
    int state = editor->stage.revision + editor->stage.layout;
    if (revision != editor->selection_read)
        decode(editor, itg_document_selection(editor->document));
    if (revision != editor->selection_read || editor->pruned_at != state)
        keep_what_exists(editor);
    editor->selection_read = revision;
    editor->pruned_at = state;
}

void itg_editor_select_nodes(itg_editor *editor, const itg_id *ids, int count) {
    editor->viewport.now.mode = ITG_NODE_HANDLE;
    editor->selection.count = 0;
    for (int i = 0; i < count; i++)
        itg_push(&editor->selection, itg_node_key(ids[i]));
    itg_selection_tidy(&editor->selection);
    itg_editor_commit_selection(editor);
}

void itg_editor_toggle_node(itg_editor *editor, itg_id id) {
    if (editor->viewport.now.mode != ITG_NODE_HANDLE)
        editor->selection.count = 0;
    editor->viewport.now.mode = ITG_NODE_HANDLE;
    itg_selection_toggle(&editor->selection, itg_node_key(id));
    itg_editor_commit_selection(editor);
}

void itg_editor_select_nothing(itg_editor *editor) {
    editor->selection.count = 0;
    itg_editor_commit_selection(editor);
}

static void keep_any(void *context, itg_handle_key key, const uint32_t indices[3]) {
    (void)indices;
    itg_push((itg_selection *)context, key);
}

void itg_editor_select_all(itg_editor *editor) {
    itg_handle_kind mode = editor->viewport.now.mode;
    editor->selection.count = 0;
    itg_each (piece, &editor->stage.pieces) {
        if (!itg_viewport_offers(&editor->viewport, piece))
            continue;
        if (mode == ITG_NODE_HANDLE)
            itg_push(&editor->selection, itg_node_key(piece->id));
        else if (piece->mesh)
            itg_visit_parts(piece->mesh, piece->id, mode, keep_any, &editor->selection);
    }
    itg_selection_tidy(&editor->selection);
    itg_editor_commit_selection(editor);
}

static void keep_if_covered(void *context, itg_handle_key key, const uint32_t indices[3]) {
    const sieve *parts = context;
    (void)indices;
    for (uint32_t i = 0; i < key.kind; i++)
        if (!itg_selection_has(parts->wanted, itg_vertex_key(key.owner, key.vertices[i])))
            return;
    itg_push(parts->kept, key);
}

void itg_editor_set_mode(itg_editor *editor, itg_handle_kind mode) {
    if (mode == editor->viewport.now.mode)
        return;

    itg_selection vertices = {0};
    itg_selection_vertices(&editor->selection, &vertices);
    editor->selection.count = 0;
    itg_each (id, &editor->owners) {
        const itg_piece *piece = itg_stage_piece(&editor->stage, *id);
        if (mode == ITG_NODE_HANDLE)
            itg_push(&editor->selection, itg_node_key(*id));
        else if (piece && piece->mesh)
            itg_visit_parts(piece->mesh, *id, mode, keep_if_covered, &(sieve){&vertices, &editor->selection});
    }
    itg_array_free(&vertices);

    editor->viewport.now.mode = mode;
    itg_selection_tidy(&editor->selection);
    itg_editor_commit_selection(editor);
}

bool itg_editor_has_node(const itg_editor *editor, itg_id id) {
    return itg_selection_has(&editor->selection, itg_node_key(id));
}

bool itg_editor_has_ancestor(const itg_editor *editor, itg_id id) {
    for (const itg_piece *piece; (piece = itg_stage_piece(&editor->stage, id)); id = piece->parent)
        if (piece->parent && itg_editor_has_node(editor, piece->parent))
            return true;
    return false;
}

static int compare_indices(const void *a, const void *b) {
    return ITG_COMPARE(*(const int *)a, *(const int *)b);
}

itg_ids itg_editor_top_nodes(const itg_editor *editor) {
    itg_indices indices = {0};
    itg_each (key, &editor->selection) {
        const itg_piece *piece = key->kind == ITG_NODE_HANDLE ? itg_stage_piece(&editor->stage, key->owner) : NULL;
        if (piece && !itg_editor_has_ancestor(editor, piece->id))
            itg_push(&indices, (int)(piece - editor->stage.pieces.items));
    }
    itg_sort_array(&indices, compare_indices);

    itg_ids ids = {0};
    itg_each (index, &indices)
        itg_push(&ids, editor->stage.pieces.items[*index].id);
    itg_array_free(&indices);
    return ids;
}
