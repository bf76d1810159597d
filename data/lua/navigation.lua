---@meta
-- Sight and paths, for the Lua language server. This file is never run. docs/navigation.md is the manual.

---Who walks. What is left out comes from the starting node's collider and mover.
---@class itg.Walker
---@field radius? number 0.4 for a bare point.
---@field height? number 1.8 for a bare point.
---@field step_height? number 0.3 for a bare point.
---@field max_slope? number 45 for a bare point.
---@field through? string|string[] Collision layers to treat as absent.
---@field avoids_bodies? boolean Go round loose bodies too.
---@field search_area? number The square metres to search before settling for a partial path; 10000 unless given.

---Points on the ground: the start, each corner, and the end.
---@class itg.Path
---@field [integer] itg.Vector
---@field complete boolean If not, it ends as near to the goal as the walker can get.
---@field length number

---@class itg.Sight
---@field range? number
---@field cone? number Its whole width, in degrees.
---@field facing? itg.VectorLike The middle of the cone. It is the watching node's -Z unless given.
---@field through? string|string[] Collision layers that hide nothing.

---How to walk from one place to another. A node stands for its feet.
---@param from itg.Node|itg.VectorLike
---@param to itg.Node|itg.VectorLike
---@param walker? itg.Walker
---@return itg.Path? path Nil if there is no ground under the start.
function itg.find_path(from, to, walker) end

---Whether nothing solid lies between two places. A node stands for its position, and does not hide it.
---@param from itg.Node|itg.VectorLike
---@param to itg.Node|itg.VectorLike
---@param sight? itg.Sight
---@return boolean
function itg.line_of_sight(from, to, sight) end

---Draws where a walker can stand, and the last second's paths. False hides them.
---@param whose boolean|itg.Node|itg.Walker
---@param walker? itg.Walker
function itg.show_navigation(whose, walker) end
