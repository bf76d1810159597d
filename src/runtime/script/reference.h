/* What is written from the field tables for people and their editors. `./dev reference` refreshes the project's own. */
#pragma once

#include "core/base/buffer.h"
#include "core/scene/registry.h"

/* Classes for the Lua language server: data/lua/components.lua. */
void itg_print_component_stubs(itg_buffer *out, const itg_registry *registry);
/* A page of Markdown: docs/components.md. */
void itg_print_component_reference(itg_buffer *out, const itg_registry *registry);
