-- Where the replay of journey.lua ends.
itg.expect_equal(itg.progress.held(), { "dash", "town_gate", "double_jump", "glide", "bell" })
assert(itg.state.won and assert(itg.find("beacon/fire")).enabled and not itg.find("smother"))
