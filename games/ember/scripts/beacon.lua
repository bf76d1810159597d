-- The goal. It can be lit once the Smother is gone, and then the sun comes up.
local bearers = require("scripts.bearers")
local effects = require("scripts.effects")
local sounds = require("scripts.sounds")
local story = require("scripts.story")
local vessel = require("scripts.vessel")

---@class Beacon: itg.Behaviour
---@field sky itg.Node the room whose light changes
local beacon = { props = { sky = itg.no_node } }

function beacon:start()
    if itg.state.won then
        self:burn(0.1)
    end
end

function beacon:collision_stay(other)
    if bearers.of(other) and not itg.service("boss") and not itg.state.won then
        itg.progress.reach(self.node, other)
    end
end

function beacon:reached()
    itg.state.won = true
    sounds.play("kindle")
    effects.jolt(nil, 2)
    assert(itg.camera()).camera:flash(effects.GOLD, 2.5)
    self:burn(6)
    self:after(4, "tell")
end

---@param seconds number that the dawn takes
function beacon:burn(seconds)
    assert(self.node:find("fire")).enabled = true
    self:tween(self.sky.environment, { ambient = itg.color(1, 0.97, 0.9), bloom = 0.2 }, seconds, "in_out_sine")
end

function beacon:tell()
    itg.service("dialogue"):say(story.dawn, self.node, "told")
end

function beacon.told()
    local tally = ("%d sparks  ·  %d of %d vessels"):format(itg.state.found or 0, itg.state.vessels or 0, vessel.COUNT)
    itg.broadcast("announce", "T H E   E N D", tally .. "  ·  Thank you for playing", 20)
    itg.saves.set_summary("Morning  ·  " .. tally)
    itg.saves.save()
end

return beacon
