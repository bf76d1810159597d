#!/usr/bin/env bash
# `integral routes` on an imported map, whose hero is a rigid body that charges its jump and leaps as the key comes up.
source tests/support/shell.sh

game=$work/game
expect 0 "$integral" new "$game"
rows=(
    "#......................#"
    "#......................#"
    "#......................#"
    "#......................#"
    "#......................#"
    "#...................####"
    "#...................####"
    "#.............##########"
    "#.............##########"
    "########..##############"
    "########################"
)
tiles=$(printf '%s' "${rows[@]}" | sed 's/#/1,/g; s/\./0,/g; s/,$//')
cp games/ember/art/ruin.png "$work/tiles.png"
cat >"$work/cliffs.tmj" <<JSON
{"type": "map", "orientation": "orthogonal", "width": 24, "height": 11, "tilewidth": 16, "tileheight": 16,
 "tilesets": [{"firstgid": 1, "name": "rock", "image": "tiles.png", "tilewidth": 16, "tileheight": 16, "columns": 1,
               "tilecount": 1, "imagewidth": 16, "imageheight": 16}],
 "layers": [{"type": "tilelayer", "id": 1, "name": "rock", "width": 24, "height": 11, "data": [$tiles]}]}
JSON
expect 0 "$integral" import "$work/cliffs.tmj" "$game" --solid rock --start

cat >"$game/scripts/frog.lua" <<'LUA'
local frog = { props = { charge = 0 } }
function frog:update()
    local body = self.node.body
    local standing = itg.raycast(self.node.world_position, { 0, -1, 0 }, 0.5)
    local crouching = standing and itg.input.down("jump")
    body.velocity = { crouching and 0 or 4 * itg.input.value("move_x"), body.velocity.y, 0 }
    if standing and itg.input.released("jump") then
        body.velocity = { body.velocity.x, math.min(self.charge, 25) / 2, 0 }
    end
    self.charge = crouching and self.charge + 1 or 0
end
return frog
LUA
cat >"$work/dress.lua" <<'LUA'
itg.edit.remove(itg.find("player"))
local map = assert(itg.find("rock")).world_position
itg.edit.add({
    name = "player",
    position = { map.x + 2.5, map.y - 8 },
    sphere_collider = { radius = 0.4, friction = 0 },
    body = { plane = true, lock_rotation = true, gravity_scale = 3, can_sleep = false },
    script = { file = "scripts/frog.lua" },
})
itg.edit.add({ name = "lily", position = { map.x + 22.5, map.y - 4.5 }, goal = {} })
itg.edit.save()
LUA
expect 0 "$integral" script "$work/dress.lua" "$game"

expect 0 "$integral" routes "$game" --map "$work/map.png"
check printed "goal 'lily' .*: reached with no abilities"
check printed '^The game can be finished. 0 problems.$'
check complained '^searching: '
check test -s "$work/map.png"
expect 0 "$integral" run "$game" --headless --replay "$game/.integral/routes/replays/001-goal-lily.replay"
check silent

# Too weak a frog.
sed -i 's/charge, 25/charge, 18/' "$game/scripts/frog.lua"
expect 1 "$integral" routes "$game" --effort 1
check printed "goal 'lily' .*: not found within the budget"
check not printed impossible

expect 2 "$integral" routes "$game" --threads 0
expect 1 "$integral" routes "$work/nowhere"
check complained nowhere
