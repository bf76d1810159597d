#include "tools/export/target.h"

const itg_export_target itg_windows_target = {.name = "windows", .entry = "game.exe", .maker = "./dev players windows"};
