-- What the tests of scripts share. Those that write files need game_test.sh to have made a game.
local support = {}

function support.equal(value, expected)
    if value ~= expected or math.type(value) ~= math.type(expected) then
        error(("expected %s, but got %s"):format(tostring(expected), tostring(value)), 2)
    end
end

function support.near(value, expected)
    local gap = type(value) == "number" and math.abs(value - expected) or value:distance(expected)
    if gap > 1e-4 or gap ~= gap then
        error(("%s is %g away from what was expected"):format(tostring(value), gap), 2)
    end
end

-- The call must fail with a message that holds each of the texts.
function support.fails(call, ...)
    local succeeded, message = pcall(call)
    if succeeded then
        error("it did not fail", 2)
    end
    for _, part in ipairs({ ... }) do
        if not message:find(part, 1, true) then
            error(("%q does not hold %q"):format(message, part), 2)
        end
    end
end

function support.write(path, text)
    local file <close> = assert(io.open(os.getenv("GAME") .. "/" .. path, "w"))
    assert(file:write(text))
end

local written = 0

-- Writes a behaviour whose table is `m`, and returns its path. The body's first line is the file's first.
function support.script(body, path)
    written = written + 1
    path = path or ("scripts/s%d.lua"):format(written)
    support.write(path, "local m = {} " .. body .. "\nreturn m\n")
    return path
end

function support.spawn(body, props)
    return itg.spawn({ script = { file = support.script(body), props = props } })
end

-- Runs a body as `start`, and returns the behaviour.
function support.start(body)
    local node = support.spawn("function m:start() " .. body .. " end")
    itg.step(1)
    return node.behaviour
end

-- Rewinding and stepping again must give the same World.
function support.repeats(ticks)
    local hash = itg.hash()
    itg.rewind(ticks)
    itg.step(ticks)
    if itg.hash() ~= hash then
        error("the hash is not repeated", 2)
    end
end

function support.clear()
    for _, node in ipairs(itg.nodes()) do
        node:destroy()
    end
end

return support
