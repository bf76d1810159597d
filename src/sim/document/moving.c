/* Moving a node in the tree, and from one sector to another. */
#include "sim/document/state.h"

/* Gives `before` and its later siblings orders that leave a gap ahead of them, for when there is none left. */
static void open_gap(itg_document *document, itg_sheet *sheet, itg_id parent, int index, double from) {
    int count;
    const itg_id *children = itg_sheet_children(sheet, parent, &count);
    itg_ids later = {0};
    for (int i = index; i < count; i++)
        itg_push(&later, children[i]);
    for (int i = 0; i < later.count; i++) {
        json_t *wanted = itg_placed(itg_sheet_node(sheet, later.items[i])->data, parent, from + i);
        itg_put_description(document, sheet, later.items[i], wanted, NULL);
        json_decref(wanted);
    }
    itg_array_free(&later);
}

static double order_before(itg_document *document, itg_sheet *sheet, itg_id parent, itg_id before) {
    int count, index = 0;
    const itg_id *children = itg_sheet_children(sheet, parent, &count);
    while (index < count && children[index] != before)
        index++;
    if (index == count)
        return itg_order_after_last(sheet, parent);

    double high = itg_sheet_node(sheet, before)->order;
    double low = index > 0 ? itg_sheet_node(sheet, children[index - 1])->order : high - 2;
    if (high - low > 1e-6)
        return (low + high) / 2;
    open_gap(document, sheet, parent, index, floor(low) + 2);
    return floor(low) + 1;
}

static json_t *placed_anew(const itg_document *document, const json_t *description, itg_id id, itg_id parent,
                           double order) {
    json_t *placed = itg_placed(description, parent, order);
    if (parent != itg_document_node(document, id)->parent) {
        itg_affine pose = itg_document_matrix(document, id), frame = itg_document_matrix(document, parent);
        itg_become(&placed, itg_posed(document, placed, &pose, &frame));
    }
    return placed;
}

/* No id is ever in two sheets at once, even while this is being undone. */
void itg_transplant(itg_document *document, itg_id id, itg_sheet *from, itg_sheet *to, itg_id parent) {
    itg_ids below = {0};
    itg_patches branch = {0};
    double order = itg_order_after_last(to, parent);
    json_t *wanted = placed_anew(document, itg_sheet_node(from, id)->data, id, parent, order);
    json_t *top = itg_placed(itg_sheet_stored(from, id), parent, order);
    itg_push(&branch, (itg_patch){.id = id, .after = top});
    itg_sheet_descendants(from, id, &below);
    itg_each (each, &below)
        if (itg_sheet_stored(from, *each))
            itg_patches_add(&branch, (itg_patch){.id = *each, .after = itg_sheet_stored(from, *each)});

    for (int i = branch.count - 1; i >= 0; i--)
        itg_put(document, from, branch.items[i].id, NULL);
    itg_each (node, &branch)
        itg_put(document, to, node->id, json_incref(node->after));
    itg_put_description(document, to, id, wanted, NULL);

    json_decref(wanted);
    itg_patches_free(&branch);
    itg_array_free(&below);
}

static itg_sheet *sheet_to_move_to(const itg_document *document, itg_sheet *sheet, itg_id id, itg_id parent,
                                   itg_error *error) {
    itg_sheet *destination = itg_sheet_for_child(document, parent, 1 + itg_sheet_generations(sheet, id), error);
    for (itg_id above = parent; destination && above; above = itg_sheet_node(destination, above)->parent) {
        if (above == id) {
            itg_error_set(error, "parent: a node cannot be moved below itself; that would make a cycle");
            return NULL;
        }
    }
    return parent || !destination ? destination : sheet;
}

bool itg_document_move(itg_document *document, itg_id id, itg_id parent, itg_id before, itg_error *error) {
    itg_sheet *from;
    if (!itg_need_own_node(document, id, &from, error))
        return false;
    itg_sheet *sheet = sheet_to_move_to(document, from, id, parent, error);
    if (!sheet || before == id)
        return sheet != NULL;

    itg_document_begin(document, "Move in tree");
    if (sheet != from)
        itg_transplant(document, id, from, sheet, parent);
    double order = order_before(document, sheet, parent, before);
    json_t *wanted = placed_anew(document, itg_sheet_node(sheet, id)->data, id, parent, order);
    bool ok = itg_put_description(document, sheet, id, wanted, error);
    json_decref(wanted);
    return itg_conclude(document, ok);
}
