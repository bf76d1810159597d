std = "lua54"
max_line_length = 120
self = false -- a method need not use its self
read_globals = { itg = { other_fields = true, fields = { state = { read_only = false, other_fields = true } } } }
exclude_files = { "build/", "bench/peers/" }

-- The stubs declare functions and have no bodies.
files["data/lua/"] = { globals = { "itg" }, unused = false, ignore = { "241" } }
files["data/lua/components.lua"] = { max_line_length = false }
