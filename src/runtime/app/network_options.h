/* The command line of a network game. */
#pragma once

#include "integral/network.h"
#include "runtime/app/command.h"

/* With neither --host nor --join, `def` has no address and no players. */
bool itg_read_network_options(const itg_arguments *arguments, itg_network_def *def, itg_error *error);
