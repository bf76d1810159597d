/* Cutting holes. The outline's corners become vertices, and edges are moved out of the way of its sides, so that every
 * face is wholly inside it or wholly outside. */
#include "core/assets/mesh_draft.h"
#include "core/assets/outline.h"

typedef struct {
    itg_vec3 from, to;
} knife;

/* How far along an edge the knife crosses it, or -1 if it misses or only touches. */
static float crossing(const itg_draft *draft, knife cut, int from, int to) {
    itg_vec3 a = itg_draft_position(draft, from), b = itg_draft_position(draft, to);
    double margin = ITG_DRAFT_TOLERANCE * itg_length2(itg_xy(itg_sub(cut.to, cut.from)));
    double start = itg_winding(cut.from, cut.to, a), end = itg_winding(cut.from, cut.to, b);
    if (start * end >= 0 || fabs(start) <= margin || fabs(end) <= margin)
        return -1;

    double before = itg_winding(a, b, cut.from), after = itg_winding(a, b, cut.to);
    margin = ITG_DRAFT_TOLERANCE * itg_length2(itg_xy(itg_sub(b, a)));
    return before * after < 0 && fabs(before) > margin && fabs(after) > margin ? (float)(start / (start - end)) : -1;
}

typedef enum { SPLIT_BOUNDARY, TURN, SPLIT_ANY } remedy;

/* Each remedy leaves one crossing fewer. An edge on a side that was cut before must stay where it is. */
static bool try_remedy(itg_draft *draft, const itg_vec3 *outline, int count, int side, int edge, remedy how) {
    knife cut = {outline[side], outline[(side + 1) % count]};
    const int *corners = draft->faces.items[edge / 3].corners;
    int from = corners[edge % 3], to = corners[(edge + 1) % 3], left = corners[(edge + 2) % 3], right;
    float along = crossing(draft, cut, from, to);
    if (along < 0)
        return false;

    bool inner = itg_draft_face_along(draft, to, from, &right) >= 0;
    if (how != TURN)
        return (how == SPLIT_ANY || !inner) && itg_draft_split_edge(draft, from, to, along) >= 0;
    for (int earlier = 0; inner && earlier <= side; earlier++)
        if (crossing(draft, (knife){outline[earlier], outline[(earlier + 1) % count]}, left, right) >= 0)
            return false;
    return inner && itg_draft_turn_edge(draft, from, to);
}

/* Turning an edge comes before splitting it, as it adds no vertex that the user did not draw. */
static void clear_the_way(itg_draft *draft, const itg_vec3 *outline, int count, int side) {
    for (remedy how = SPLIT_BOUNDARY; how <= SPLIT_ANY;) {
        bool helped = false;
        for (int edge = 0; edge < 3 * draft->faces.count && !(helped && how == SPLIT_ANY); edge++)
            helped |= try_remedy(draft, outline, count, side, edge, how);
        how = !helped ? how + 1 : how == SPLIT_ANY ? TURN : how;
    }
}

static bool encloses(const itg_vec3 *outline, int count, itg_vec3 point) {
    bool inside = false;
    for (int i = 0; i < count; i++) {
        itg_vec3 a = outline[i], b = outline[(i + 1) % count];
        if ((a.y > point.y) != (b.y > point.y) && (itg_winding(a, b, point) > 0) == (b.y > a.y))
            inside = !inside;
    }
    return inside;
}

bool itg_draft_cut(itg_draft *draft, const itg_vec3 *outline, int count, itg_error *error) {
    if (!itg_outline_check(outline, count, error))
        return false;
    for (int i = 0; i < count; i++)
        itg_draft_insert(draft, itg_xy(outline[i]));
    for (int side = 0; side < count; side++)
        clear_the_way(draft, outline, count, side);

    int kept = 0, before = draft->faces.count;
    itg_each (face, &draft->faces) {
        itg_vec3 middle = {0};
        for (int i = 0; i < 3; i++)
            middle = itg_add_scaled(middle, itg_draft_position(draft, face->corners[i]), 1.0f / 3);
        if (!encloses(outline, count, middle))
            draft->faces.items[kept++] = *face;
    }
    draft->faces.count = kept;
    return kept < before || itg_fail(error, "the hole misses the brush");
}
