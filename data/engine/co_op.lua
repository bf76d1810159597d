-- Gives each player a hero as they join, and takes it away as they leave, on one machine or over the network.
-- Put it on one screen node. A hero's script finds whose it is in `self.node.player.number`.

---@class CoOp: itg.Behaviour
---@field hero string
---@field hud string
---@field split boolean
---@field leash number
---@field leave_time number
---@field heroes table<integer, itg.Node>
---@field holding table<integer, number> seconds for which each player has been asking to leave
---@field views itg.Node[] the cameras and panels that the present players have
---@field camera itg.Node? the level's own
---@field footing itg.Vector? where the first hero last stood
local co_op = {
    props = {
        hero = "", -- a prefab; with none, each hero is a copy of the first player's
        hud = "", -- a prefab that each player gets in their own part of the screen
        split = false, -- a view each, rather than one that frames them all
        leash = 30.0, -- in one view, whoever is this many metres from the first player is brought along; 0 for never
        leave_time = 1.5, -- seconds for which a player holds `leave`, or else `menu_back`, to leave; 0 for never
    },
}

-- For each number of players, their parts of the screen: left, top, width and height.
local PARTS = {
    { { 0, 0, 1, 1 } },
    { { 0, 0, 0.5, 1 }, { 0.5, 0, 0.5, 1 } },
    { { 0, 0, 1, 0.5 }, { 0, 0.5, 0.5, 0.5 }, { 0.5, 0.5, 0.5, 0.5 } },
    { { 0, 0, 0.5, 0.5 }, { 0.5, 0, 0.5, 0.5 }, { 0, 0.5, 0.5, 0.5 }, { 0.5, 0.5, 0.5, 0.5 } },
}
local PLAYERS = #PARTS
local STEERINGS = { "first_person_camera", "orbit_camera", "flight_camera" }

---The component by which a player turns a camera, if it has one.
local function steering_of(camera)
    for _, name in ipairs(STEERINGS) do
        if camera[name] then
            return camera[name]
        end
    end
    return nil
end

---The first enabled camera at or below a node.
local function camera_on(node)
    if not (node and node.alive and node.enabled) then
        return nil
    end
    local found = node.camera and node
    for _, child in ipairs(node:children()) do
        found = found or camera_on(child)
    end
    return found
end

function co_op:start()
    self.heroes, self.holding, self.views = {}, {}, {}
    self.camera = itg.camera()
    for _, hero in ipairs(itg.places.players()) do
        self.heroes[hero.player and hero.player.number or 1] = hero
    end
    if not self.heroes[1] and self.hero ~= "" then
        self:add_hero(1)
    end
    self:share_screen()
end

function co_op:update(dt)
    local first = self.heroes[1]
    if not (first and first.alive) then
        return
    end
    if not self.footing or not first.mover or first.mover.grounded then
        self.footing = first.world_position
    end

    for number = 2, PLAYERS do
        local hero, joined = self.heroes[number], itg.input.joined(number)
        if joined and not (hero and hero.alive) then
            self:add_hero(number)
            self:share_screen()
        elseif hero and not joined then
            self:remove_hero(number)
            self:share_screen()
        elseif hero then
            self:keep_close(hero, first)
            self:let_leave(number, dt)
        end
    end
end

function co_op:add_hero(number)
    local first = self.heroes[1]
    if first and not first.player then
        first:add("player")
    end

    local hero = self.hero ~= "" and itg.spawn({ prefab = self.hero }) or first:duplicate()
    hero.name = number == 1 and "player" or "player " .. number
    hero:add("player", { number = number })
    if self.footing then
        hero:teleport(self.footing)
    end
    self.heroes[number], self.holding[number] = hero, 0
    self.node:send("hero_added", hero, number)
end

function co_op:remove_hero(number)
    local hero = self.heroes[number]
    self.heroes[number] = nil
    if hero.alive then
        hero:destroy()
    end
end

---A camera that a hero carries, or that one player turns, cannot frame them all.
function co_op:splits()
    local steered = self.camera and self.camera.alive and steering_of(self.camera)
    return self.split or steered or camera_on(self.heroes[1])
end

function co_op:keep_close(hero, first)
    local apart = hero.world_position - first.world_position
    local far = apart.x * apart.x + apart.y * apart.y + apart.z * apart.z > self.leash * self.leash
    if far and self.leash > 0 and not self:splits() and (not first.mover or first.mover.grounded) then
        hero:teleport(self.footing)
    end
end

function co_op:let_leave(number, dt)
    local before = self.holding[number] or 0
    local held = itg.input.down(number, itg.input.has("leave") and "leave" or "menu_back") and before + dt or 0
    self.holding[number] = held
    if before < self.leave_time and held >= self.leave_time then
        itg.input.dismiss(number)
    end
end

function co_op:share_screen()
    local shared_before = #self.views > 0
    for _, view in ipairs(self.views) do
        if view.alive then
            view:destroy()
        end
    end
    self.views = {}

    local playing = {}
    for number = 1, PLAYERS do
        playing[#playing + 1] = self.heroes[number] and number or nil
    end
    local split = #playing > 1 and self:splits()
    if self.camera and self.camera.alive and #playing > 1 then
        self.camera.camera.frames_players = not split
    end
    for place, number in ipairs(playing) do
        local part = PARTS[#playing][place]
        local camera = camera_on(self.heroes[number]) or split and self:add_camera(self.heroes[number], part)
        if camera and (split or shared_before) then
            camera.camera.viewport = part
        end
        if split and steering_of(camera) then
            steering_of(camera).player = number
        end
        if self.hud ~= "" then
            self:add_hud(number, part)
        end
    end
    if split then
        self:add_dividers(#playing)
    end
end

---Like the level's own. A part that is half as tall shows three quarters as much, so that things stay large enough.
function co_op:add_camera(hero, part)
    local camera = self.camera and self.camera.alive and self.camera:duplicate() or itg.spawn({ camera = {} })
    camera.name = "camera of " .. hero.name
    camera.parent = nil
    local follower = camera.orbit_camera or camera.camera
    follower.target = hero
    camera.camera.height = camera.camera.height * (1 + part[4]) / 2
    self.views[#self.views + 1] = camera
    return camera
end

function co_op:add_panel(name, widget)
    local panel = itg.spawn({ name = name, screen = true, widget = widget })
    self.views[#self.views + 1] = panel
    return panel
end

---The prefab finds its player in `self.node.parent.widget.player`.
function co_op:add_hud(number, part)
    local anchor = { part[1] > 0 and 1 or 0, part[2] > 0 and 1 or 0 }
    local panel = self:add_panel("hud " .. number, { anchor = anchor, fill = { part[3], part[4] }, player = number })
    itg.spawn({ prefab = self.hud, parent = panel })
end

function co_op:add_dividers(count)
    local black = { 0, 0, 0 }
    local down = count == 3 and 0.5 or 1
    self:add_panel("divider", { anchor = { 0.5, 1 }, size = { 4, 0 }, fill = { 0, down }, color = black })
    if count > 2 then
        self:add_panel("divider", { anchor = { 0.5, 0.5 }, size = { 0, 4 }, fill = { 1, 0 }, color = black })
    end
end

return co_op
