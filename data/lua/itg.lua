---@meta
-- The engine's Lua API, for the Lua language server. This file is never run. docs/scripting.md is the manual.

---@class itg
---@field state table What all scripts share. It lasts from one level to the next, and holds what `self` can.
---@field no_node itg.Node Never alive. As a prop's default, it makes the inspector offer a node picker.
itg = {}

-- Values ---------------------------------------------------------------------------------------------------------

---@alias itg.VectorLike itg.Vector|number[]
---@alias itg.RotationLike itg.Rotation|number[]
---@alias itg.ColorLike itg.Color|number[]
---@alias itg.RectLike itg.Rect|number[]

---Vectors, rotations, colours and rectangles are immutable, and equal when their parts are.
---@class itg.Tuple
---@field [integer] number
local Tuple = {}

---A copy with some parts replaced: `velocity:with{y = 5}`.
---@generic T
---@param self T
---@param parts table<string, number>
---@return T
function Tuple.with(self, parts) end

---The value `t` of the way to `goal`. A rotation turns by the shorter way.
---@generic T
---@param self T
---@param goal itg.Tuple|number[]
---@param t number
---@return T
function Tuple.lerp(self, goal, t) end

---@return number ...
function Tuple:unpack() end

---@class itg.Vector: itg.Tuple
---@field x number
---@field y number
---@field z number
---@operator add(itg.VectorLike): itg.Vector
---@operator sub(itg.VectorLike): itg.Vector
---@operator mul(itg.VectorLike|number): itg.Vector
---@operator div(itg.VectorLike|number): itg.Vector
---@operator unm: itg.Vector
local Vector = {}

---@return number
function Vector:length() end

---@param other itg.VectorLike
---@return number
function Vector:distance(other) end

---@param other itg.VectorLike
---@return number
function Vector:dot(other) end

---@param other itg.VectorLike
---@return itg.Vector
function Vector:cross(other) end

---Zero stays zero.
---@return itg.Vector
function Vector:normalized() end

---Moves at most `step` towards `goal`, and never past it.
---@param goal itg.VectorLike
---@param step number
---@return itg.Vector
function Vector:towards(goal, step) end

---Its direction in the XY plane, in degrees from +X.
---@return number
function Vector:angle() end

---Turned about Z.
---@param degrees number
---@return itg.Vector
function Vector:rotated(degrees) end

---A quaternion. `a * b` turns by b and then by a; `rotation * vector` turns the vector.
---@class itg.Rotation: itg.Tuple
---@field x number
---@field y number
---@field z number
---@field w number
---@operator mul(itg.Rotation): itg.Rotation
---@operator mul(itg.Vector): itg.Vector
local Rotation = {}

---@return itg.Rotation
function Rotation:inverse() end

---The turn about Z, in degrees.
---@return number
function Rotation:angle() end

---@class itg.Color: itg.Tuple
---@field r number
---@field g number
---@field b number
---@field a number
---@operator add(itg.ColorLike): itg.Color
---@operator mul(itg.ColorLike|number): itg.Color

---@class itg.Rect: itg.Tuple
---@field x number
---@field y number
---@field width number
---@field height number

---@param x? number|itg.VectorLike
---@param y? number
---@param z? number
---@return itg.Vector
function itg.vec(x, y, z) end

---With no arguments, no turn at all.
---@param x? number|itg.RotationLike
---@param y? number
---@param z? number
---@param w? number
---@return itg.Rotation
function itg.quat(x, y, z, w) end

---@param degrees number
---@param axis? itg.VectorLike Z unless given
---@return itg.Rotation
function itg.turn(degrees, axis) end

---Each part is from 0 to 1, and 1 unless given.
---@param r? number|itg.ColorLike
---@param g? number
---@param b? number
---@param a? number
---@return itg.Color
function itg.color(r, g, b, a) end

---@param x number|itg.RectLike
---@param y? number
---@param width? number
---@param height? number
---@return itg.Rect
function itg.rect(x, y, width, height) end

---A deep copy that may be changed, even of a module's table. Nodes and behaviours in it are not copied.
---@generic T
---@param value T
---@return T
function itg.copy(value) end

-- Nodes and components -------------------------------------------------------------------------------------------

---@class itg.Node
---@field angle number The turn about Z, in degrees.
---@field world_position itg.VectorLike
---@field world_rotation itg.RotationLike
---@field parent itg.Node? Setting it keeps the world pose.
---@field alive boolean
---@field active boolean Whether it and all its ancestors are enabled.
---@field id string? An authored node's permanent id.
---@field behaviour any The `self` of its script, or nil.
local Node = {}

---A component, by its own type or by a base type.
---@param type string
---@return any
function Node:get(type) end

---Adds a component, or sets those fields of the one that is there.
---@param type string
---@param fields? table
---@return any
function Node:add(type, fields) end

---@param type string
function Node:remove(type) end

---With all below it. Destroying twice does nothing.
function Node:destroy() end

---The first node below this one with that name, or at that "a/b" path.
---@param path string
---@return itg.Node?
function Node:find(path) end

---@return itg.Node[]
function Node:children() end

---@param ancestor itg.Node
---@return boolean
function Node:is_below(ancestor) end

---Sets the world position, and draws the node there at once rather than sliding it.
---@param position itg.VectorLike
function Node:teleport(position) end

---@param point itg.VectorLike
---@return itg.Vector
function Node:to_world(point) end

---@param point itg.VectorLike
---@return itg.Vector
function Node:to_local(point) end

---Calls the behaviour's method of that name, if it has one, and then the event's subscribers.
---@param event string
---@param ... any
function Node:send(event, ...) end

---The same, after this tick's updates and physics.
---@param event string
---@param ... any
function Node:queue(event, ...) end

---@class itg.Component
---@field node itg.Node
---@field type string
---@field alive boolean Whether the node still has it.

---@class itg.TileOptions
---@field tileset? integer Which of the map's tilesets, counted from 1.
---@field flip_x? boolean
---@field flip_y? boolean
---@field flip_diagonal? boolean
---@field turn_120? boolean Among hexagons, a turn clockwise; there `flip_diagonal` is one of 60 degrees.

---@class itg.Tilemap
local Tilemap = {}

---The tile in the cell that holds a point of the map's own space, or nil.
---@param x number
---@param y number
---@return integer? tile
---@return itg.TileOptions? options
function Tilemap:get(x, y) end

---@param x number
---@param y number
---@param tile integer? nil empties the cell
---@param options? itg.TileOptions
function Tilemap:set(x, y, tile, options) end

---Takes a node's own fields, `parent`, `prefab`, and a table of fields for each component.
---@param description? table
---@return itg.Node
function itg.spawn(description) end

---The first node with that name, or at that "a/b" path.
---@param path string
---@return itg.Node?
function itg.find(path) end

---Every node in tree order, or those that have a type of component.
---@param type? string
---@return itg.Node[]
function itg.nodes(type) end

-- Behaviours -----------------------------------------------------------------------------------------------------

---What `collision_enter`, `collision_stay` and `collision_exit` are given after the other node.
---@class itg.EventDetails
---@field own itg.Node The node of the collider that was touched.
---@field point itg.Vector
---@field normal itg.Vector From the other towards the own.
---@field trigger boolean
---@field value number

---@class itg.Step
---@field wait? number Seconds.
---@field call? string A method.
---@field wait_until? string A method, which is called every tick until it returns true.
---@field with? any[] The method's arguments.
---@field tween? any A target, as for self:tween.
---@field to? table
---@field seconds? number
---@field easing? string

---@class itg.Behaviour
---@field node itg.Node
---@field props? table The file's own defaults.
local Behaviour = {}

---@param seconds number
---@param method string
---@param ... any
---@return integer task
function Behaviour:after(seconds, method, ...) end

---@param seconds number
---@param method string
---@param ... any
---@return integer task
function Behaviour:every(seconds, method, ...) end

---@param target any self, any table of the state, a node or a component
---@param goals table
---@param seconds number
---@param easing? string "linear", or in_, out_ or in_out_ before quad, cubic, sine, expo, back, elastic or bounce
---@param method? string called at the end
---@return integer task
function Behaviour:tween(target, goals, seconds, easing, method) end

---@param steps itg.Step[]|{loop: boolean?}
---@return integer task
function Behaviour:sequence(steps) end

---Stops one task, or every timer that would call a method. Nil stops nothing.
---@param task integer|string|nil
function Behaviour:cancel(task) end

function Behaviour:cancel_all() end

---@param event string
---@param method? string the event's own name unless given
---@param source? itg.Node anyone unless given
function Behaviour:subscribe(event, method, source) end

---@param event string
---@param method? string
---@param source? itg.Node
function Behaviour:unsubscribe(event, method, source) end

---Sends an event to every active node.
---@param event string
---@param ... any
function itg.broadcast(event, ...) end

---@param name string
---@param service any a behaviour, a node or a table; nil withdraws it
function itg.provide(name, service) end

---Nil if there is none, or if it has been destroyed.
---@param name string
---@return any
function itg.service(name) end

-- The game -------------------------------------------------------------------------------------------------------

---How many ticks have finished.
---@return integer
function itg.tick() end

---The same in seconds.
---@return number
function itg.time() end

---@return string
function itg.hash() end

---As math.random, from the World's generator.
---@param low? integer
---@param high? integer
---@return number
function itg.random(low, high) end

---@param seed integer
function itg.reseed(seed) end

---A copy of the settings in game.json.
---@return itg.Settings
function itg.settings() end

---A launch parameter: `--param NAME=VALUE`.
---@param name string
---@param otherwise? string
---@return string?
function itg.parameter(name, otherwise) end

---@return string
function itg.level() end

---Replaces every node, once this tick has ended.
---@param name string
function itg.load_level(name) end

---@param status? integer
function itg.quit(status) end

---Whether frames are not keeping up with ticks.
---@return boolean
function itg.running_slowly() end

---Leaves out the next frame.
function itg.skip_draw() end

---@param on boolean
function itg.set_fullscreen(on) end

itg.input = {}

---From -1 to 1.
---@param action string
---@return number
---@overload fun(player: integer, action: string): number
function itg.input.value(action) end

---@param action string
---@return boolean
---@overload fun(player: integer, action: string): boolean
function itg.input.down(action) end

---Whether it went down in this tick.
---@param action string
---@return boolean
---@overload fun(player: integer, action: string): boolean
function itg.input.pressed(action) end

---@param action string
---@return boolean
---@overload fun(player: integer, action: string): boolean
function itg.input.released(action) end

---In screen units, from the top left.
---@param player? integer
---@return itg.Vector
function itg.input.pointer(player) end

---What was typed in this tick.
---@param player? integer
---@return string
function itg.input.text(player) end

---@param player integer
---@return boolean
function itg.input.joined(player) end

-- The screen -----------------------------------------------------------------------------------------------------

---The camera that was enabled last.
---@return itg.Node?
function itg.camera() end

---@return itg.Vector
function itg.screen_size() end

---Where a point of the screen meets the plane at `z`, or nil if it never does.
---@param point itg.VectorLike
---@param z? number
---@param camera? itg.Node
---@return itg.Vector?
function itg.screen_to_world(point, z, camera) end

---Nil for a point behind the camera.
---@param point itg.VectorLike
---@param camera? itg.Node
---@return itg.Vector?
function itg.world_to_screen(point, camera) end

---@param point itg.VectorLike
---@param camera? itg.Node
---@return itg.Vector origin
---@return itg.Vector direction
function itg.screen_ray(point, camera) end

---@class itg.TextStyle
---@field font? string
---@field size? number Of an em: 24 on the screen and 0.5 in the world unless given.
---@field wrap? number The widest that a line may be.
---@field color? itg.ColorLike
---@field align? "left"|"center"|"right"
---@field vertical_align? "top"|"middle"|"bottom"

---@param text string
---@param style? itg.TextStyle
---@return itg.Vector
function itg.measure_text(text, style) end

---@class itg.Stroke
---@field color? itg.ColorLike
---@field width? number In pixels. A shape with no width is filled.
---@field closed? boolean For a path.

---@class itg.Look
---@field size? itg.VectorLike|number A metre high in the world, and a unit a pixel on the screen, unless given.
---@field origin? itg.VectorLike The point of it that lies at its position: {0.5, 0.5} unless given.
---@field source? itg.RectLike In the image's pixels, from its top left.
---@field tint? itg.ColorLike
---@field flip_x? boolean
---@field flip_y? boolean
---@field flip_diagonal? boolean

---@class itg.Stamp: itg.Look
---@field angle? number

---Each of these is a list with a number for each sprite, or one number for them all.
---@class itg.Batch: itg.Look
---@field x? number[]|number
---@field y? number[]|number
---@field z? number[]|number
---@field angle? number[]|number
---@field scale? number[]|number
---@field alpha? number[]|number
---@field count? integer The length of `x` unless given.

---@class itg.Pen
---@field blend? "alpha"|"additive"|"opaque"
---@field shader? string
---@field tint? itg.ColorLike
---@field offset? itg.VectorLike Moves the pen's origin.
---@field clip? itg.RectLike

---What `draw` is given. Its pen starts in the node's own space.
---@class itg.Canvas
local Canvas = {}

---@param from itg.VectorLike
---@param to itg.VectorLike
---@param stroke? itg.Stroke
function Canvas:line(from, to, stroke) end

---@param points itg.VectorLike[]
---@param stroke? itg.Stroke
function Canvas:path(points, stroke) end

---@param rect itg.RectLike
---@param stroke? itg.Stroke
function Canvas:rect(rect, stroke) end

---@param centre itg.VectorLike
---@param radius number
---@param stroke? itg.Stroke
function Canvas:circle(centre, radius, stroke) end

---@param a itg.VectorLike
---@param b itg.VectorLike
---@param c itg.VectorLike
---@param stroke? itg.Stroke
function Canvas:triangle(a, b, c, stroke) end

---@param text string|number
---@param position itg.VectorLike
---@param style? itg.TextStyle
function Canvas:text(text, position, style) end

---@param image string? nil for plain white
---@param position itg.VectorLike
---@param look? itg.Stamp
function Canvas:sprite(image, position, look) end

---@param image string?
---@param batch itg.Batch
function Canvas:sprites(image, batch) end

---Takes up a fresh pen at the origin of a space.
---@param space "world"|"screen"|"pixels"
function Canvas:use(space) end

---Changes the pen for the rest of this `draw`.
---@param changes itg.Pen
function Canvas:pen(changes) end

---The World's time at this frame, which lies between ticks.
---@return number
function Canvas:time() end

---@return itg.Vector
function Canvas:screen_size() end

---In pixels.
---@param image string
---@return itg.Vector
function Canvas:image_size(image) end

-- For tool scripts only ------------------------------------------------------------------------------------------

---@param ticks? integer 1 unless given
function itg.step(ticks) end

---Afterwards itg.step repeats the recorded input, until itg.input.set is called again.
---@param ticks? integer
function itg.rewind(ticks) end

---Holds an action until it is set again.
---@param player integer
---@param action string
---@param value number|boolean
function itg.input.set(player, action, value) end

---@param player integer
---@param point itg.VectorLike
function itg.input.set_pointer(player, point) end

---@param path string
---@param width? integer
---@param height? integer
function itg.screenshot(path, width, height) end

---The editor's commands. Each is one step of undo.
itg.edit = {}

---@param description table as for itg.spawn
---@return itg.Node
function itg.edit.add(description) end

---@param node itg.Node
---@param path string "position", "parent", "sector", "sprite", "sprite.tint" or "script.props.speed"
---@param value any nil restores the default, or removes the component
function itg.edit.set(node, path, value) end

---@param node itg.Node
function itg.edit.remove(node) end

---@param name string
---@param value any
function itg.edit.set_setting(name, value) end

---Moves a node and all below it into a new file, and leaves an instance in its place.
---@param node itg.Node
---@param path string "prefabs/NAME.json"
function itg.edit.make_prefab(node, path) end

---@param instance itg.Node
function itg.edit.apply_to_prefab(instance) end

---@param instance itg.Node
function itg.edit.unpack(instance) end

---@param node itg.Node
---@param path? string
function itg.edit.revert(node, path) end

---@param node itg.Node
---@param path? string
---@return boolean
function itg.edit.overridden(node, path) end

---@return boolean # false when there is nothing left
function itg.edit.undo() end

---@return boolean # false when there is nothing left
function itg.edit.redo() end

function itg.edit.save() end

---@return boolean
function itg.edit.unsaved() end

---Adds a command to the editor's palette.
---@param name string
---@param run fun(selection: itg.Node[])
function itg.edit.command(name, run) end
