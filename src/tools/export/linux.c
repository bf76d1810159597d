/* A Linux program has no name or icon of its own. The window takes both from the pack; the file is for launchers. */
#include "tools/export/target.h"

static bool dress(itg_shipment *shipment, itg_error *error) {
    (void)error;
    itg_buffer png = {0};
    itg_shipment_icon(shipment, 256, &png);
    itg_transaction_write(&shipment->files, "icon.png", png.items, (size_t)png.count);
    itg_array_free(&png);
    return true;
}

const itg_export_target itg_linux_target = {
    .name = "linux", .entry = "game", .runnable = true, .maker = "./dev build", .dress = dress};
