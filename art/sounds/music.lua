-- The scores. In a part, each word is a step: a note, notes joined by "+", "-" to hold the last, or "." for a rest.
-- A part repeats until the piece ends.
local note = require("instruments")
local synth = require("synth")

---@class Part
---@field [1] string Its instrument.
---@field [2] string Its steps.
---@field beats number The length of a step.
---@field gain number
---@field pan? number From -1 to 1.

---@param channels Samples[]
---@param part Part
---@param beat number In seconds.
---@param beats integer
local function play(channels, part, beat, beats)
    local words, step, pan = {}, part.beats * beat, part.pan or 0
    for word in part[2]:gmatch("[^%s|]+") do words[#words + 1] = word end

    for i = 0, math.floor(beats / part.beats + 0.5) - 1 do
        local held = 1
        while words[(i + held) % #words + 1] == "-" do held = held + 1 end
        for name in words[i % #words + 1]:gmatch("%a[#b]?%d") do
            local sound, gain = note(part[1], name, held * step), part.gain * (0.85 + 0.3 * math.random())
            local at = i * step + 0.008 * math.random()
            synth.add(channels[1], sound, at, gain * math.sqrt(1 - pan), true)
            synth.add(channels[2], sound, at, gain * math.sqrt(1 + pan), true)
        end
    end
end

---@param score { tempo: number, beats: integer, hall: number, [integer]: Part }
---@return fun(): Samples, Samples
local function piece(score)
    return function()
        local beat, channels = 60 / score.tempo, {}
        for i = 1, 2 do channels[i] = synth.make(score.beats * beat, function() return 0 end) end
        for _, part in ipairs(score) do play(channels, part, beat, score.beats) end
        return synth.hall(channels[1], score.hall, 1), synth.hall(channels[2], score.hall, 1.07)
    end
end

local ember_theme = [[a4 - - | d5 - e5 | f5 - - | e5 - c5 | d5 - - | bb4 - d5 | a4 - - | - . . |
                      a4 - - | d5 - e5 | f5 - a5 | g5 - e5 | f5 - d5 | e5 - c#5 | d5 - - | - . . ]]
local ember_harp = [[d3 a3 d4 f4 d4 a3 | d3 a3 d4 f4 d4 a3 | f3 c4 f4 a4 f4 c4 | c3 g3 c4 e4 c4 g3 |
                     bb2 f3 bb3 d4 bb3 f3 | g2 d3 g3 bb3 g3 d3 | a2 e3 a3 d4 a3 e3 | a2 e3 a3 c#4 a3 e3 |
                     d3 a3 d4 f4 d4 a3 | d3 a3 d4 f4 d4 a3 | f3 c4 f4 a4 f4 c4 | c3 g3 c4 e4 c4 g3 |
                     bb2 f3 bb3 d4 bb3 f3 | a2 e3 a3 c#4 a3 e3 | d3 a3 d4 f4 d4 a3 | d3 a3 d4 e4 d4 a3]]
local ember_chords = "d3+a3 - f3+c4 e3+g3 d3+bb3 - e3+a3 - d3+a3 - f3+c4 e3+g3 d3+bb3 e3+a3 d3+a3 -"
local verse_of_rests = (". "):rep(48)

---The same tune in the major.
---@param steps string
---@return string
local function brighten(steps)
    return (steps:gsub("%f[%a]f(%d)", "f#%1"):gsub("bb", "b"):gsub("%f[%a]c(%d)", "c#%1"))
end

return {
    town = piece{
        tempo = 84, beats = 96, hall = 1,
        { "harp", ember_harp, beats = 0.5, gain = 0.5, pan = -0.3 },
        { "strings", ember_chords, beats = 3, gain = 0.13 },
        { "bell", ember_theme .. verse_of_rests, beats = 1, gain = 0.26, pan = 0.3 },
        { "flute", verse_of_rests .. ember_theme, beats = 1, gain = 0.22, pan = 0.2 },
    },
    cave = piece{
        tempo = 60, beats = 64, hall = 1.8,
        { "strings", "e2+b2 e2+c3 a2+e3 e2+b2 | e2+b2 g2+d3 f2+c3 e2+b2", beats = 8, gain = 0.3 },
        { "harp", [[e4 . b4 . . g4 . . | . e4 . c5 . . b4 . | a4 . e5 . . c5 . . | b4 . . g4 . f#4 . . |
                    e4 . b4 . . e5 . . | d5 . b4 . . g4 . . | a4 . c5 . . f4 . . | e4 . . . b3 . . .]],
          beats = 1, gain = 0.45, pan = -0.3 },
        { "bell", ". . . b5 . . . . . . e6 . . . . .", beats = 2, gain = 0.08, pan = 0.6 },
    },
    heath = piece{
        tempo = 100, beats = 96, hall = 0.8,
        { "harp", [[g3 d4 g4 b4 g4 d4 | f3 c4 f4 a4 f4 c4 | c3 g3 c4 e4 c4 g3 | g3 d4 g4 b4 g4 d4 |
                    e3 b3 e4 g4 e4 b3 | c3 g3 c4 e4 c4 g3 | d3 a3 d4 g4 d4 a3 | d3 a3 d4 f#4 d4 a3]],
          beats = 0.5, gain = 0.42, pan = -0.35 },
        { "bass", "g2 f2 c2 g2 e2 c2 d2 d2", beats = 3, gain = 0.2 },
        { "strings", "b3+d4 a3+c4 g3+c4 g3+b3 g3+b3 g3+c4 a3+d4 -", beats = 3, gain = 0.09 },
        { "flute", (". "):rep(24) .. [[d5 - g5 | a5 - f5 | e5 - c5 | d5 - - | b4 - e5 | g5 - e5 | d5 - - | - . . |
                    d5 g5 b5 | a5 - c6 | g5 - e5 | d5 - b4 | e5 g5 b5 | c6 - g5 | a5 - - | - . . |
                    b5 - g5 | a5 f5 c5 | e5 - g5 | d5 - - | b4 - g4 | c5 - e5 | d5 - - | - . .]],
          beats = 1, gain = 0.22, pan = 0.25 },
        { "shaker", ". a4 a4", beats = 1, gain = 0.05, pan = 0.5 },
    },
    boss = piece{
        tempo = 144, beats = 96, hall = 0.5,
        { "drum", "d2 . . d2 . . d2 . | d2 . . d2 . . a2 a2", beats = 0.5, gain = 0.6 },
        { "shaker", ". a4 c4 a4", beats = 0.5, gain = 0.14, pan = 0.4 },
        { "bass", ("d2 d2 d3 d2 d2 d3 d2 c3 "):rep(2) .. "bb1 bb1 bb2 bb1 bb1 bb2 bb1 f2 | a1 a1 a2 a1 a1 a2 c#2 e2",
          beats = 0.5, gain = 0.34 },
        { "strings", "d3+a3+f4 - d3+bb3+f4 c#3+a3+e4", beats = 4, gain = 0.17 },
        { "harp", ("d4 f4 a4 d5 "):rep(8) .. ("d4 f4 bb4 d5 "):rep(4) .. ("c#4 e4 a4 c#5 "):rep(4),
          beats = 0.25, gain = 0.16, pan = -0.5 },
        { "flute", (". "):rep(32) .. ([[a4 - d5 e5 | f5 - e5 d5 | f5 - d5 bb4 | a4 - - . |
                    a4 - d5 e5 | f5 - g5 a5 | bb5 - a5 f5 | e5 - c#5 . ]]):rep(2), beats = 1, gain = 0.3, pan = 0.2 },
    },
    dawn = piece{
        tempo = 76, beats = 48, hall = 1.1,
        { "harp", brighten(ember_harp), beats = 0.5, gain = 0.45, pan = -0.3 },
        { "strings", brighten(ember_chords), beats = 3, gain = 0.2 },
        { "flute", brighten(ember_theme), beats = 1, gain = 0.24, pan = 0.2 },
        { "bell", brighten(ember_theme), beats = 1, gain = 0.12, pan = 0.5 },
    },
    night_shift = piece{
        tempo = 96, beats = 64, hall = 0.6,
        { "bass", ("a1 . . a1 . . a2 . "):rep(4) .. ("f1 . . f1 . . f2 . "):rep(2) .. ("e1 . . e1 . . e2 g2 "):rep(2),
          beats = 0.5, gain = 0.45 },
        { "pulse", ("a3 . e4 . c4 e4 . b3 "):rep(4) .. ("a3 . f4 . c4 f4 . e4 "):rep(2)
            .. ("g#3 . e4 . b3 e4 . d4 "):rep(2),
          beats = 0.5, gain = 0.2, pan = -0.4 },
        { "strings", "a2+e3 - f2+c3 e2+b2", beats = 8, gain = 0.16 },
        { "shaker", "c5 . f5 c5 . c5 f5 .", beats = 0.5, gain = 0.07, pan = 0.5 },
        { "bell", (". "):rep(16) .. "e5 . c5 b4 | a4 . . . | c5 . f5 e5 | b4 . . .",
          beats = 2, gain = 0.17, pan = 0.3 },
    },
}
