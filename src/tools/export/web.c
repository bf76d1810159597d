#include "tools/export/target.h"

const itg_export_target itg_web_target = {.name = "web", .entry = "index.html", .maker = "./dev players web"};
