-- Each takes a pitch in hertz and a length in seconds, and gives a note.
local synth = require("synth")

---@type table<string, fun(hertz: number, seconds: number): Samples>
local instruments = {}

function instruments.harp(hertz, seconds)
    local modes = {}
    for k = 1, 9 do modes[k] = { k * (1 + 0.0002 * k * k), math.sin(k * 0.55) / k ^ 1.3, 1 / k ^ 0.7 } end
    return synth.ring(seconds + 2.2, hertz, modes)
end

function instruments.bell(hertz, seconds)
    return synth.ring(seconds + 1.2, hertz, { { 1, 1, 1 }, { 2, 0.25, 0.6 }, { 3.01, 0.1, 0.3 }, { 5.43, 0.08, 0.15 } })
end

function instruments.flute(hertz, seconds)
    local function wavering(t) return hertz * (1 + 0.005 * math.min(t * 1.5, 1) * math.sin(t * 32)) end
    local breath = synth.noise(seconds + 0.2, hertz * 2, 6)
    local note = synth.mix{ { synth.tone(seconds + 0.2, wavering, { 1, 0.28, 0.1, 0.03 }) }, { breath, 0.07 } }
    return synth.swell(note, 0.07, 0.7)
end

function instruments.strings(hertz, seconds)
    local partials, parts = { 1, 0.5, 0.28, 0.14, 0.07 }, {}
    for i, detune in ipairs{ 0.9965, 1, 1.004 } do
        parts[i] = { synth.tone(seconds + 1, hertz * detune, partials), 0.3, i * 0.013 }
    end
    return synth.swell(synth.mix(parts), math.min(seconds / 3, 0.9), 0.8)
end

function instruments.bass(hertz, seconds)
    return synth.swell(synth.tone(seconds + 0.1, hertz, { 1, 0.55, 0.25, 0.12, 0.06 }), 0.012, 1.3)
end

function instruments.pulse(hertz, seconds)
    local modes = {}
    for k = 1, 6 do modes[k] = { 2 * k - 1, 1 / (2 * k - 1), 1 / k } end
    return synth.ring(seconds + 0.5, hertz, modes)
end

function instruments.drum(hertz)
    return synth.mix{
        { synth.swell(synth.tone(0.45, synth.slide(hertz * 2.2, hertz, 0.06)), 0.002, 4) },
        { synth.swell(synth.noise(0.08, hertz * 10), 0.001), 0.5 },
    }
end

function instruments.shaker(hertz)
    return synth.swell(synth.noise(0.09, hertz * 12, 1.5), 0.008, 4)
end

---A note's name, such as "f#4" or "bb2", in hertz.
---@param name string
---@return number
local function pitch_of(name)
    local letter, accidental, octave = name:match("^(%a)([#b]?)(%d)$")
    local step = ("c d ef g a b"):find(letter, 1, true) - 1 + (({ ["#"] = 1, b = -1 })[accidental] or 0)
    return 440 * 2 ^ ((step - 9) / 12 + tonumber(octave) - 4)
end

local notes = {}

---@param instrument string
---@param name string
---@param seconds number
---@return Samples
return function(instrument, name, seconds)
    local key = instrument .. name .. seconds
    notes[key] = notes[key] or instruments[instrument](pitch_of(name), seconds)
    return notes[key]
end
