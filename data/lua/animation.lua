---@meta
-- Clips and skins, for the Lua language server. This file is never run. docs/animation.md is the manual.

---@alias itg.AnimationLayer integer|string From 1 to 4, or the name that the machine gives it.

---@class itg.PlayOptions
---@field layer? itg.AnimationLayer The first, unless given.
---@field fade? number Seconds; the animator's `fade` unless given.
---@field speed? number Below zero it plays backwards, from the end.
---@field from? number Seconds into it.
---@field mask? string A bone's path: the layer moves only that node and those below it.
---@field additive? boolean The layer adds how the clip differs from the rest pose.
---@field restart? boolean Begins again even if it is playing already.

---@class itg.Animator
local Animator = {}

---Fades to a state of the machine, one of `clips` or a clip's file. What is playing already plays on.
---@param name string
---@param options? itg.PlayOptions
function Animator:play(name, options) end

---Fades a layer out, to the layers below or to the rest pose.
---@param options? itg.PlayOptions
function Animator:stop(options) end

---Jumps to a time, passing no events, and shows that pose at once.
---@param seconds number
---@param layer? itg.AnimationLayer
function Animator:seek(seconds, layer) end

---@param layer? itg.AnimationLayer
---@return string name "" when nothing plays.
---@return number time
---@return number length
---@return boolean finished
function Animator:playing(layer) end

---@param layer itg.AnimationLayer
---@param weight number From 0 to 1.
function Animator:set_weight(layer, weight) end

---Sets one of the machine's parameters.
---@param parameter string
---@param value number|boolean
function Animator:set(parameter, value) end

---@param parameter string
---@return any value A number, or a boolean for a flag or a trigger.
function Animator:get(parameter) end

---Sets a trigger, which lasts until the animators next step.
---@param parameter string
function Animator:trigger(parameter) end

---@class itg.Skin
local Skin = {}

---The posed vertices in world space, in the mesh's order.
---@return itg.Vector[]
function Skin:vertices() end

---Where a ray first meets the posed mesh.
---@param origin itg.VectorLike
---@param direction itg.VectorLike
---@param length? number
---@return itg.Hit?
function Skin:raycast(origin, direction, length) end

---The nearest point of the posed mesh. Inside a brush the distance is zero.
---@param point itg.VectorLike
---@param reach? number
---@return itg.Hit?
function Skin:closest_point(point, reach) end

---@class itg.Model
local Model = {}

---The weight that a morph target has now.
---@param target string
---@return number
function Model:morph(target) end

---Changes one of `weights`, which shows while no clip moves that target.
---@param target string
---@param weight number
function Model:set_morph(target, weight) end
