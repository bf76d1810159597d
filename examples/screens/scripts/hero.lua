---Walks, and talks to the keeper. The lamp is `persistent`, so a saved game remembers that it was lit.
---@class Lamplighter: itg.Behaviour
local hero = {}

function hero:update()
    local busy = itg.active_menu() ~= nil
    local mover = self.node.mover
    mover.velocity = mover.velocity:with{ x = busy and 0 or 6 * itg.input.value("move_x") }

    if not busy and itg.input.pressed("talk") and self.node.position:distance(itg.find("keeper").position) < 2.5 then
        self:talk()
    end
end

function hero:talk()
    if itg.state.lit then
        itg.service("dialogue"):say{ { speaker = "Keeper", text = "It burns well. Thank you." } }
        return
    end

    itg.service("dialogue"):say({
        { speaker = "Keeper", text = "The lamp is out again, and I am too old for ladders." },
        { speaker = "Keeper", text = "Will you light it?", choices = { itg.phrase("Yes"), itg.phrase("Not now") } },
    }, self.node, "answered")
end

---@param choice integer
function hero:answered(choice)
    if choice == 1 then
        itg.state.lit = true
        itg.find("lamp").brush.color = { 1, 0.8, 0.35 }
        itg.saves.save()
    end
end

return hero
