-- What several behaviours share to make things glow and flicker.
local bearers = require("scripts.bearers")

local effects = {
    FIRE = { 1, 0.6, 0.25 },
    GOLD = { 1, 0.85, 0.45 },
    FUNGUS = { 0.4, 0.95, 0.9 },
    VENOM = { 1, 0.37, 0.66 },
}

---From 0 to 1, always the same for the same numbers. `draw` may not use the World's random numbers.
---@param index integer
---@param trait integer
function effects.scatter(index, trait)
    local bits = (index * 7919 + trait * 104729 + 1) * 0x2545f4914f6cdd1d
    return ((bits ~ bits >> 29) * 0x3c79ac492ba7b653 >> 48) / 0x10000
end

---About 1, wavering like a flame.
---@param time number
function effects.flicker(time)
    return 1 + 0.05 * math.sin(time * 11) + 0.04 * math.sin(time * 17.3)
end

---The source rectangle of a frame, counted from 0, in a sheet of frames.
function effects.frame(column, row, width, height)
    return { column * width, row * height, width, height }
end

---Sends a ring of motes flying from a point.
function effects.burst(position, color)
    itg.spawn({
        name = "burst",
        position = { position.x, position.y, 0.6 },
        script = { file = "scripts/burst.lua", props = { color = color } },
    })
end

---Shakes the picture, and a player's pad.
---@param player integer?
---@param strength number 1 for a wound
function effects.jolt(player, strength)
    assert(itg.camera()).camera:shake(0.016 * strength, 0.15 + 0.2 * strength)
    if player then
        itg.input.rumble(player, math.min(1, 0.7 * strength))
    end
end

---Words in the air above a node, which fade in as a hero comes within some metres of it.
---@param canvas itg.Canvas
---@param node itg.Node
---@param text string
---@param within number
function effects.caption(canvas, node, text, within)
    local hero, way = bearers.near(node, within)
    local place = hero and hero.deaf == 0 and not itg.menus.at_title()
        and itg.world_to_screen(node.world_position + itg.vec(0, 3.4, 0))
    if place then
        local alpha = math.min(1, within - way:length())
        canvas:use("screen")
        effects.words(canvas, text, place, 20, alpha)
    end
end

---A centred line on the screen, with a shadow so that it reads against the sunset.
---@param canvas itg.Canvas
---@param text string
---@param place itg.Vector
function effects.words(canvas, text, place, size, alpha)
    local width = itg.measure_text(text, { size = size }).x
    canvas:sprite("art/glow.png", place + itg.vec(0, 0.6 * size, 0), {
        size = { 1.9 * width + 3 * size, 4.5 * size },
        tint = { 0.04, 0.02, 0.1, text == "" and 0 or alpha },
    })
    canvas:text(text, place, { size = size, align = "center", color = { 0.97, 0.9, 0.81, alpha } })
end

---Draws small lights, all in one batch.
---@param canvas itg.Canvas
---@param count integer
---@param color number[]
---@param place fun(index: integer): number, number, number, number each one's x, y, size and brightness
function effects.motes(canvas, count, color, place)
    local x, y, size, brightness = {}, {}, {}, {}
    for i = 1, count do
        x[i], y[i], size[i], brightness[i] = place(i)
    end

    canvas:pen({ blend = "additive" })
    canvas:sprites("art/mote.png", { x = x, y = y, scale = size, alpha = brightness, count = count, tint = color })
end

return effects
