#include "core/base/links.h"

#include "core/base/disk.h"

#include <string.h>

bool itg_check_no_links(const char *folder, const char *place, itg_error *error) {
    size_t start = strlen(itg_path_join(folder, "x").text) - 1;
    for (itg_path part = itg_path_join("", place); strlen(part.text) > start; part = itg_path_folder(part.text)) {
        if (itg_disk_is_link(part.text))
            return itg_fail(error, "%s: this is a symbolic link, which a game may not follow; copy the files in",
                            part.text + start);
        if (!strchr(part.text + start, '/'))
            break;
    }
    return true;
}
