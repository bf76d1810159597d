#!/usr/bin/env bash
# The animation example as a script drives it, and what `integral check` says when its files are broken.
source tests/support/shell.sh

cat >"$work/drive.lua" <<'LUA'
local animator, body = itg.find("tentacle").animator, itg.find("tentacle/body")
local function tip() return body.skin:vertices()[34] end
itg.step(10)
assert(animator:playing() == "wave" and animator:playing("attack") == "ready" and animator:get("lash") == false)
itg.input.set(1, "jump", 1)
itg.step(21)
assert(animator:playing("attack") == "lash" and tip().x > 0.5)
assert(body.skin:closest_point(tip(), 0.01).node == body and not body.skin:raycast({ 0, 1.9, 5 }, { 0, 0, -1 }))
animator:play("sway", { layer = 3, fade = 0, mask = "high" })
animator:seek(1.5, 3)
assert(math.abs(select(2, animator:playing(3)) - 1.5) < 1e-5)
assert(select(2, pcall(animator.set, animator, "alram", 1)):find("did you mean 'alarm'"))
LUA
expect 0 "$integral" script "$work/drive.lua" examples/animation
check silent

# broken FILE EDIT PATTERN
broken() {
    rm -rf "$work/game"
    cp -r examples/animation "$work/game"
    sed -i "$2" "$work/game/$1"
    expect 1 "$integral" check "$work/game"
    check complained "$3"
}

sector=levels/main/sectors/main.json
broken clips/lash.clip.json 's/"time": 0.18/"time": 0.7/' "lash.clip.json: track 1 \(angle of 'low'\): key 3: the keys are out of order"
broken clips/sway.clip.json 's/"tip"/"tap"/' "the animator of 'tentacle': clips/sway.clip.json: there is no node 'tap'"
broken clips/tentacle.machine.json 's/"clip": "lash"/"clip": "lush"/' "state 'lash': there is no clip 'lush'"
broken $sector 's/"path": "tip"/"path": "top"/' "the skin of 'body': there is no bone 'top'"
broken $sector 's/"skin": {/&"weights": {"vertices": [{"id": 2, "weights": {"low": -1}}]}, /' "vertex 2: the weight of the bone 'low'"
broken $sector 's/"base", "parent": "[0-9a-f]*"/"base", "parent": "81b6e3af7c25d940"/' "'(base|low|high|tip)'.*cycle"
