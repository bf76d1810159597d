-- The frame whose tick asks to quit is still drawn and shown, and `exiting` follows it.
local once = {}

function once:update()
    itg.quit()
end

function once:draw()
    print("drawn")
end

function once:exiting()
    print("first frame")
end

return once
