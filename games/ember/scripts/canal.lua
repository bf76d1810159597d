-- Water that mirrors the sprites of the street, and is ringed by the rain. Its node is on the waterline.
local effects = require("scripts.effects")

---@class Canal: itg.Behaviour
---@field scenery itg.Node the sprites on it and below it are mirrored, in the order of the tree
---@field width number metres to the right of its node
local canal = { props = { scenery = itg.no_node, width = 40.0 } }

local STREET = 0.55 -- metres above the water
local SQUASH = 0.62 -- so that more of the street fits in
local SIGHT = 22 -- metres to each side of the camera
local DIM, BRIGHT = itg.color(0.2, 0.27, 0.4), itg.color(0.7, 0.65, 0.62, 0.85)
local RINGS_A_METRE, RING_LIFE = 1.2, 0.9

local function mirror_sprite(canvas, node, place)
    local sprite = node.sprite
    local pixels = sprite.source.width > 0 and itg.vec(sprite.source.width, sprite.source.height)
        or canvas:image_size(sprite.image)
    local size = pixels * node.scale / sprite.pixels_per_metre
    canvas:sprite(sprite.image, place, {
        source = sprite.source,
        size = { math.abs(size.x), size.y * SQUASH },
        origin = { sprite.origin.x, 1 - sprite.origin.y },
        flip_x = sprite.flip_x ~= (size.x < 0),
        flip_y = true,
        tint = node.surface and not node.surface.lit and BRIGHT or DIM,
    })
end

-- The ripples hide how still the picture is.
local function mirror_hero(canvas, look, place)
    canvas:sprite("art/hero_still.png", { place.x, (STREET - place.y) * SQUASH }, {
        size = { 1.76, 1.68 * SQUASH },
        origin = { 0.5, 1 },
        flip_x = look.scale.x < 0,
        flip_y = true,
        tint = BRIGHT,
    })
end

local function draw_glimmer(canvas, x)
    canvas:pen({ blend = "additive" })
    canvas:sprite("art/glimmer.png", { x, 0 }, { size = { 1.7, 3.2 }, origin = { 0.5, 1 } })
    canvas:pen({ blend = "alpha" })
end

function canal:mirror(canvas, node, middle)
    local place = self.node:to_local(node.world_position)
    if math.abs(place.x - middle) > SIGHT and node ~= self.scenery then
        return
    end

    if node.sprite and node.sprite.blend == "alpha" then
        mirror_sprite(canvas, node, { place.x, (STREET - place.y) * SQUASH })
    end
    if node.surface and node.surface.emissive.r > 0 then
        draw_glimmer(canvas, place.x)
    end
    for _, child in ipairs(node:children()) do
        if child.enabled then
            self:mirror(canvas, child, middle)
        end
    end
end

function canal:draw_rings(canvas)
    local x, y, scale, alpha = {}, {}, {}, {}
    for i = 1, math.floor(self.width * RINGS_A_METRE) do
        local lives = canvas:time() / RING_LIFE + effects.scatter(i, 0)
        local drop, age = math.floor(lives), lives % 1
        x[i], y[i] = effects.scatter(i, 2 * drop + 1) * self.width, -0.2 - 2.5 * effects.scatter(i, 2 * drop + 2)
        scale[i], alpha[i] = (0.15 + age) * (0.5 - 0.25 * y[i]), 0.6 * (1 - age)
    end
    canvas:sprites("art/ring.png", { x = x, y = y, scale = scale, alpha = alpha, size = { 1, 0.25 } })
end

function canal:draw(canvas)
    local camera = itg.camera()
    if not camera or not self.scenery.alive then
        return
    end

    local middle = self.node:to_local(camera.world_position).x
    canvas:pen({ shader = "ripple" })
    self:mirror(canvas, self.scenery, middle)
    for _, hero in ipairs(itg.places.players()) do
        local look = hero:find("look")
        local place = look and self.node:to_local(look.world_position)
        if look and place and place.x >= 0 and place.x < self.width and place.y > 0 and place.y < SIGHT / 2 then
            mirror_hero(canvas, look, place)
        end
    end

    canvas:pen({ shader = "" })
    self:draw_rings(canvas)
end

return canal
