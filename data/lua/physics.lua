---@meta
-- Collision, for the Lua language server. This file is never run. docs/physics.md is the manual.

---@class itg.Hit
---@field node itg.Node
---@field distance number
---@field point itg.Vector On the collider.
---@field normal itg.Vector Out of the collider.

---Which colliders a query sees. Without one, it sees every solid collider.
---@class itg.Filter
---@field layers? string|string[] Only those on these layers.
---@field ignore? itg.Node Not this node, nor any below it.
---@field triggers? boolean Triggers too.

---A box if it has a size; otherwise a capsule, a ball or a point.
---@class itg.Shape
---@field position? itg.VectorLike
---@field rotation? itg.RotationLike
---@field angle? number In degrees about Z.
---@field size? itg.VectorLike Whole extents.
---@field radius? number
---@field height? number From tip to tip, along its Y.

---@class itg.ListedContact
---@field phase "enter"|"stay"|"exit"
---@field a itg.Node In an exit, it may be dead.
---@field b itg.Node In an exit, it may be dead.
---@field point itg.Vector
---@field normal itg.Vector From a to b.
---@field trigger boolean

---The signed distance between two nodes' colliders. An overlap is minus the shortest move that parts them.
---@param a itg.Node
---@param b itg.Node
---@return number distance
---@return itg.Vector normal From a to b.
---@return itg.Vector on_a
---@return itg.Vector on_b
function itg.distance(a, b) end

---The nearest hit. A ray passes out of a solid that it begins inside.
---@param origin itg.VectorLike
---@param direction itg.VectorLike Of any length but zero.
---@param length? number Endless unless given.
---@param filter? itg.Filter
---@return itg.Hit?
function itg.raycast(origin, direction, length, filter) end

---What a moving shape meets first. The hit's distance is how far the shape can go.
---@param shape itg.Shape
---@param direction itg.VectorLike Of any length but zero.
---@param length? number Endless unless given.
---@param filter? itg.Filter
---@return itg.Hit?
function itg.shapecast(shape, direction, length, filter) end

---The nodes that a shape touches.
---@param shape itg.Shape
---@param filter? itg.Filter
---@return itg.Node[]
function itg.overlap(shape, filter) end

---The nearest surface. The hit's distance is negative inside a solid.
---@param point itg.VectorLike
---@param reach? number Endless unless given.
---@param filter? itg.Filter
---@return itg.Hit?
function itg.closest_point(point, reach, filter) end

---The last tick's contacts, exits first.
---@return itg.ListedContact[]
function itg.contacts() end

---Lets two nodes pass through each other until one is destroyed. A body or a mover stands for all its colliders.
---@param a itg.Node
---@param b itg.Node
---@param ignore? boolean False makes them collide again.
function itg.ignore_pair(a, b, ignore) end

---Lets two layers pass through each other, whatever the game's settings say.
---@param a string
---@param b string
---@param ignore? boolean False makes them collide.
function itg.ignore_layers(a, b, ignore) end

---Draws the debug view over the game. True shows all but the trees.
---@param parts boolean|{shapes?: boolean, contacts?: boolean, trees?: boolean, queries?: boolean}
function itg.show_collision(parts) end
