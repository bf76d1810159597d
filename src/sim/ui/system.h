#pragma once

#include "integral/interface.h"

extern const itg_system itg_interface_system;
