-- The editor runs this file whenever it changes. Each command appears in the palette, and is one step of undo.

---@param selected itg.Node[]
itg.edit.command("Round the selection's positions", function(selected)
    for _, node in ipairs(selected) do
        local at = node.position
        itg.edit.set(node, "position", { math.floor(at.x + 0.5), math.floor(at.y + 0.5), at.z })
    end
end)
