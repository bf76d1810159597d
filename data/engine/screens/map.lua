---A map of where the players have been, over the whole screen. Give it to a node in a sector that is always loaded.
---It is in the game's World, so play goes on behind it; itg.service("map"):is_open() tells a hero to wait.
local parts = require("engine.screens.parts")

local ZOOMS = { 0.5, 1, 2, 4 }

---@class MapScreen: itg.Behaviour
---@field action string
---@field heading string
---@field metres number how much of the world fits across it at first
---@field theme table?
---@field screen itg.Node?
---@field zoom integer
local map = { props = { action = "map", heading = itg.phrase("Map"), metres = 240.0 } }

function map:start()
    self.zoom = 2
    itg.provide("map", self)
end

function map:is_open()
    return self.screen ~= nil
end

function map:open()
    self:close()
    local em = parts.em()
    self.screen = parts.overlay(self.node, self.theme, em, {
        fill = 1, padding = 1.2 * em, gap = 0.4 * em, color = parts.INK:with{ a = 0.96 },
    })
    itg.spawn{ parent = self.screen, label = { text = self.heading, text_size = 1.6 * em, align = "center" } }
    parts.note(self.screen, em, "", "center").name = "place"
    local frame = itg.spawn{ parent = self.screen, name = "frame", widget = { fill = 1 } }
    itg.spawn{ parent = frame, name = "chart", map = { background = { 0.07, 0.08, 0.12, 0.8 } } }
    parts.foot(self.screen, em, { "out", itg.phrase("Zoom out") }, { "in", itg.phrase("Zoom in") })
    self.screen:find("back").button.focused = true
    self:follow()
end

function map:close()
    if self.screen then
        self.screen:destroy()
        self.screen = nil
    end
end

function map:follow()
    local chart, rect = self.screen:find("chart").map, self.screen:find("frame").widget:rect()
    if rect and rect.width > 0 and rect.height > 0 then
        chart.size = { rect.width, rect.height }
        chart.scale = rect.width / self.metres * ZOOMS[self.zoom]
    end

    local player = itg.places.players()[1]
    local room = player and itg.places.at(player.world_position)
    self.screen:find("place").label.text = room and room.name or ""
end

function map:update()
    local pressed = false
    for player = 1, 4 do
        pressed = pressed or itg.input.pressed(player, self.action)
    end

    if pressed and self.screen then
        self:close()
    elseif pressed and not itg.active_menu() then
        self:open()
    elseif self.screen then
        self:follow()
    end
end

function map:button_pressed(button)
    if not button.alive or button.name == "back" then
        self:close()
    else
        self.zoom = math.max(1, math.min(self.zoom + (button.name == "in" and 1 or -1), #ZOOMS))
    end
end

function map:menu_back()
    self:close()
end

return map
