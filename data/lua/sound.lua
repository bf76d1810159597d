---@meta
-- Sound, for the Lua language server. This file is never run. docs/sound.md is the manual.

---@class itg.SoundOptions
---@field at? itg.Node|itg.VectorLike Where it comes from: a node, which it follows, or a point. By default, everywhere.
---@field volume? number
---@field pitch? number
---@field volume_variation? number
---@field pitch_variation? number
---@field bus? string
---@field fade? number
---@field inner_range? number
---@field range? number
---@field limit? integer
---@field priority? integer

---Plays a WAV or Ogg Vorbis file once, or one chosen from a list. It is not heard again when its tick is repeated.
---@param file string|string[]
---@param options? itg.SoundOptions
function itg.play_sound(file, options) end

---@class itg.Sound
local Sound = {}

---Plays it once more, or sets its loop going.
function Sound:play() end

---Fades out its loop, and whatever else plays on its node.
function Sound:stop() end
