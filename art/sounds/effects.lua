-- Short sounds, and the loops of rain, fire and machines.
local note = require("instruments")
local synth = require("synth")

local mix, noise, ring, slide, swell, tone = synth.mix, synth.noise, synth.ring, synth.slide, synth.swell, synth.tone
local iron = { { 1, 1, 1 }, { 2.76, 0.7, 0.7 }, { 5.4, 0.5, 0.45 }, { 8.9, 0.3, 0.25 } }

---@param seconds number
---@param hertz number
---@return Samples
local function thud(seconds, hertz)
    return swell(tone(seconds, slide(hertz * 2, hertz, seconds / 3)), 0.002)
end

---@param instrument string
---@param names string
---@param gap number Seconds from one note to the next.
---@return Samples
local function run(instrument, names, gap)
    local parts = {}
    for name in names:gmatch("%S+") do parts[#parts + 1] = { note(instrument, name, 0), 1, #parts * gap } end
    return mix(parts)
end

---Scatters small sounds over another, mostly quiet ones.
---@param sound Samples
---@param count integer
---@param grain fun(): Samples
---@param wrap? boolean
---@return Samples
local function sprinkle(sound, count, grain, wrap)
    local seconds = #sound / synth.rate
    for _ = 1, count do synth.add(sound, grain(), math.random() * seconds, math.random() ^ 3, wrap) end
    return sound
end

---@return Samples
local function crackle()
    return swell(noise(0.012, 1500 + 4000 * math.random(), 2), 0.0005)
end

---@return Samples
local function drip()
    local hertz = 700 + 1100 * math.random()
    return swell(tone(0.09, slide(hertz, hertz * 1.7, 0.09)), 0.002, 5)
end

---@param hertz number
---@return fun(): Samples
local function step_on_stone(hertz)
    return function() return mix{ { swell(noise(0.07, hertz), 0.003, 4) }, { thud(0.06, hertz / 12), 0.5 } } end
end

---@param hertz number
---@return fun(): Samples
local function step_on_iron(hertz)
    return function() return mix{ { step_on_stone(hertz * 5)() }, { ring(0.2, hertz, iron), 0.12 } } end
end

---@type table<string, fun(): Samples>
local effects = {
    step1 = step_on_stone(1100), step2 = step_on_stone(1350), step3 = step_on_stone(950),
    clank1 = step_on_iron(190), clank2 = step_on_iron(215), clank3 = step_on_iron(172),
}

function effects.jump()
    return mix{ { swell(noise(0.18, slide(500, 2200, 0.18), 2), 0.03) }, { thud(0.07, 110), 0.4 } }
end

function effects.land() return mix{ { thud(0.14, 65) }, { swell(noise(0.13, 700), 0.002, 4), 0.7 } } end
function effects.dash() return swell(noise(0.32, slide(3200, 450, 0.3), 2.5), 0.03, 2) end
function effects.swing() return swell(noise(0.2, slide(700, 3400, 0.12), 3), 0.07) end

function effects.hit()
    return mix{ { thud(0.16, 90) }, { swell(noise(0.14, slide(3000, 600, 0.1)), 0.001, 4), 1.2 } }
end

function effects.shot() return swell(tone(0.22, slide(900, 220, 0.2), { 1, 0.4, 0.3 }), 0.004) end
function effects.rustle() return swell(sprinkle(noise(0.3, 3800, 0.7), 30, crackle), 0.06, 2) end
function effects.puff() return mix{ { swell(noise(0.4, slide(1600, 250, 0.35), 1.5), 0.01) }, { drip(), 0.4 } } end
function effects.spark() return run("bell", "a5 d6", 0.07) end
function effects.ability() return run("bell", "d4 a4 d5 f#5 a5 d6 e6 f#6", 0.09) end
function effects.secret() return run("harp", "g4 bb4 d5 e5 a5", 0.08) end
function effects.fall() return run("harp", "a4 f4 d4 c#4 d3", 0.16) end
function effects.lever() return mix{ { ring(0.12, 420, iron), 0.5 }, { ring(0.4, 260, iron), 1, 0.11 } } end
function effects.plate() return mix{ { swell(noise(0.16, 400, 2), 0.05) }, { thud(0.2, 70), 1, 0.1 } } end

function effects.kindle()
    return mix{ { swell(noise(1, slide(250, 1300, 0.3)), 0.15) }, { run("bell", "d5 a5", 0.12), 0.3 } }
end

function effects.crumble() return swell(sprinkle(noise(0.9, 160), 70, step_on_stone(900)), 0.005, 2) end

function effects.door()
    return mix{ { swell(noise(0.6, slide(2600, 900, 0.5), 1.5), 0.06, 1.5) }, { thud(0.2, 60), 1, 0.5 } }
end

function effects.alert() return run("pulse", "e5 bb5 e5 bb5", 0.11) end
function effects.caught() return run("pulse", "e4 d#4 d4 a2", 0.15) end
function effects.win() return run("pulse", "a3 c#4 e4 a4 c#5 e5 a5", 0.1) end
function effects.move() return ring(0.09, 880, { { 1, 1, 1 }, { 3, 0.2, 0.4 } }) end

function effects.accept()
    return mix{ { ring(0.15, 660, { { 1, 1, 1 } }) }, { ring(0.25, 990, { { 1, 1, 1 } }), 1, 0.06 } }
end

function effects.back()
    return mix{ { ring(0.15, 660, { { 1, 1, 1 } }) }, { ring(0.2, 495, { { 1, 1, 1 } }), 1, 0.06 } }
end

function effects.hurt()
    return mix{ { effects.hit() }, { swell(tone(0.35, slide(620, 200, 0.3), { 1, 0.5, 0.4, 0.2 }), 0.005, 2), 0.45 } }
end

function effects.roar()
    local function growl(t) return (78 - 18 * t) * (1 + 0.12 * math.sin(t * 170)) end
    local throat = tone(1.6, growl, { 1, 0.9, 0.8, 0.9, 0.7, 0.5, 0.6, 0.4, 0.3, 0.2 })
    return swell(mix{ { throat, 0.3 }, { noise(1.6, slide(900, 350, 1.6), 2), 1 } }, 0.2, 1.3)
end

function effects.gate()
    local parts = { { swell(noise(1.1, 130, 1.5), 0.15, 0.7) }, { thud(0.3, 50), 1, 1 } }
    for i = 0, 13 do parts[#parts + 1] = { ring(0.1, 380 + 60 * math.random(), iron), 0.15, i * 0.075 } end
    return mix(parts)
end

function effects.rain()
    return sprinkle(synth.loop(mix{ { noise(9, 3500, 0.4), 0.35 }, { noise(9, 500, 0.5), 0.15 } }), 900, crackle, true)
end

function effects.wind()
    local function gust(t) return math.sin(t * math.pi / 6) * 0.6 + math.sin(t * math.pi / 2 + 1) * 0.3 end
    local air = noise(13, function(t) return 420 + 200 * gust(t) end, 2.5)
    return synth.loop(synth.shape(air, function(t) return 1.2 + gust(t) end))
end

function effects.drips() return sprinkle(synth.loop(synth.shape(noise(13, 90, 1.5), 0.12)), 26, drip, true) end
function effects.fire() return sprinkle(synth.loop(synth.shape(noise(6, 220, 0.7), 0.25)), 90, crackle, true) end

function effects.hum()
    return mix{ { tone(4, 50, { 0.6, 1, 0.3, 0.25 }), 0.2 }, { synth.loop(noise(5, 300, 0.6)), 0.4 } }
end

function effects.motor()
    return mix{ { tone(2, 85, { 1, 0.6, 0.5, 0.2, 0.3 }), 0.3 }, { synth.loop(noise(3, 900, 3)), 0.3 } }
end

return effects
