-- A lamplighter, who says the last of their speeches that the heroes have earned.
local effects = require("scripts.effects")
local story = require("scripts.story")

---@class Keeper: itg.Behaviour
---@field who string a key of scripts/story.lua
local keeper = { props = { who = "Old Wick" } }

function keeper:greeted(player)
    local lines = {}
    player.behaviour:throw(itg.vec())
    for _, speech in ipairs(story[self.who]) do
        if not speech.after or itg.progress.has(speech.after) then
            lines = {}
            for i, text in ipairs(speech) do
                lines[i] = { speaker = self.who, portrait = "art/keeper.png", text = text }
            end
        end
    end
    itg.service("dialogue"):say(lines)
end

function keeper:draw(canvas)
    effects.caption(canvas, self.node, "{input:+move_y}  Talk", 2.5)
end

return keeper
