-- Now and then lets a few rocks go. They are bodies on this node's layer, and tumble down its ledges.

---@class Rockfall: itg.Behaviour
---@field interval number seconds between falls
local rockfall = { props = { interval = 9.0 } }

local ROCKS = 4

function rockfall:start()
    self:sequence({ { call = "loosen" }, { wait = self.interval }, { call = "clear" }, loop = true })
end

function rockfall:loosen()
    for i = 1, ROCKS do
        local size = 0.6 + 0.7 * math.random()
        local rock = itg.spawn({ prefab = "prefabs/rock.json", parent = self.node })
        rock.position, rock.scale = { 0.1 * i, -0.2 * i, 0 }, { size, size, size }
        rock.body.velocity = { 0.3 + 0.5 * math.random(), 0, 0 }
    end
end

function rockfall:clear()
    for _, rock in ipairs(self.node:children()) do
        rock:destroy()
    end
end

return rockfall
