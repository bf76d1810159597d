---@meta
-- Turning time back, and what tests expect. See docs/replays.md and docs/testing.md.

---From now on the World may be turned back by up to this many ticks.
---@param ticks integer
function itg.keep_past(ticks) end

---How many ticks the World could be turned back by now.
---@return integer
function itg.past_ticks() end

---Once this tick has ended, the World becomes what it was so many ticks before this one, or as far back as it can go.
---@param ticks integer
---@param survivors? itg.Node|itg.Node[] these, and the nodes below them, keep their fields and their behaviours' values
function itg.turn_back(ticks, survivors) end

---How much memory history may hold: 256 megabytes at first.
---@param megabytes number
function itg.set_history_budget(megabytes) end

---Tests only. Fails unless the two are equal. Tables are compared by what they hold.
---@param value any
---@param expected any
---@param what? string names the value in the message
function itg.expect_equal(value, expected, what) end

---Tests only. Fails unless a number, or each part of a vector, is within `tolerance` of what is expected.
---@param value number|itg.Vector
---@param expected number|itg.Vector|number[]
---@param tolerance? number 0.001 if left out
---@param what? string names the value in the message
function itg.expect_near(value, expected, tolerance, what) end

---Tests only. Fails unless the game now looks like tests/screenshots/NAME.png.
---@param name string
---@param options? { width?: integer, height?: integer, tolerance?: number, share?: number }
function itg.expect_screenshot(name, options) end
