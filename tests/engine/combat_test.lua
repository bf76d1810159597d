-- The combat kit, with targets that float in an empty world.
local function target(place, props, parts)
    local description = parts or { mover = { gravity_scale = 0 } }
    description.position, description.box_collider = place, {}
    description.script = { file = "engine/combat/fighter.lua", props = props }
    return itg.spawn(description)
end

local function hitbox(parent, place, props)
    local script = { file = "engine/combat/hitbox.lua", props = props }
    return itg.spawn({ parent = parent, position = place, script = script })
end

local function case(run)
    run()
    for _, node in ipairs(itg.nodes()) do
        node:destroy()
    end
end

case(function() -- a swing hits each victim once, however many colliders it has, and never its owner or its team
    local owner = target({ 0, 0 }, { team = "red" })
    local sword = hitbox(owner, { 2, 0 }, { size = { 6, 6, 6 }, knockback = 0, lift = 0 })
    local foe, friend = target({ 2, 0 }, { team = "blue" }), target({ 2, -2 }, { team = "red" })
    local stray, far = target({ 2, 2 }), target({ 9, 0 })
    itg.spawn({ parent = foe, position = { 0, 0, 2 }, sphere_collider = { trigger = true } })
    itg.step(5)
    assert(foe.behaviour.health == 3, "it is shut until a swing")

    for swing = 1, 2 do
        sword.behaviour:open(0.5)
        itg.step(40)
        assert(foe.behaviour.health == 3 - swing and stray.behaviour.health == 3 - swing and not sword.behaviour.live)
    end
    assert(owner.behaviour.health == 3 and friend.behaviour.health == 3 and far.behaviour.health == 3)

    sword.behaviour:open()
    itg.step(1)
    assert(not foe.alive and not stray.alive, "one that does not respawn is destroyed")
end)

case(function() -- a mirrored owner swings the other way
    local owner, left, right = target({ 0, 0 }), target({ -2, 0 }), target({ 2, 0 })
    owner.scale = { -1, 1, 1 }
    hitbox(owner, { 1.5, 0 }, { live = true })
    itg.step(10)
    assert(left.behaviour.health == 2 and right.behaviour.health == 3 and left.position.x < -2)
end)

case(function() -- spikes hit again, but not during grace, nor anything invulnerable
    local plain, graced = target({ 0, 0 }, { most_health = 99 }), target({ 2, 0 }, { most_health = 99, grace = 0.9 })
    local warded = target({ 4, 0 })
    itg.step(1)
    warded.behaviour.invulnerable = true
    hitbox(nil, { 2, 0 }, { size = { 9, 1, 1 }, live = true, again = 0.24, knockback = 0, lift = 0, pause = 0 })
    itg.step(120)
    assert(plain.behaviour.health == 91 and graced.behaviour.health == 96 and warded.behaviour.health == 3)
end)

case(function() -- in 3D, both stand still for the hit-stop, and then the victim flies away by its weight
    local owner = target({ 0, 0, 0 }, {}, { mover = { velocity = { 0, 0, 0 } }, animator = { speed = 2 } })
    local crate = target({ 3, 0, 4 }, { weight = 2 }, { body = { gravity_scale = 0 } })
    local post = target({ -3, 0, 0 }, { weight = 0 })
    hitbox(owner, { 0, 0, 0 }, { radius = 6, live = true, knockback = 10, lift = 4, pause = 0.1 })
    itg.step(1)
    local stopped = owner.position
    itg.step(6)
    assert(owner.position == stopped and owner.animator.speed == 0 and crate.position == itg.vec(3, 0, 4))
    itg.step(1)
    assert(owner.position.y < stopped.y and owner.animator.speed == 2 and owner.mover.gravity_scale == 1)
    assert(crate.body.velocity:distance(itg.vec(3, 2, 4)) < 0.05, tostring(crate.body.velocity))
    assert(post.behaviour.health == 2 and post.position == itg.vec(-3, 0, 0))
end)

case(function() -- the dead neither hit nor heal, and come back whole at home; and all of it rewinds
    local hero, bystander = target({ 0, 0 }, { respawn = 0.5, grace = 1 }), target({ 0, 9 })
    local sting = hitbox(hero, { 0, 9 })
    itg.step(1)
    assert(hero.behaviour:take_hit({ damage = 7, push = itg.vec(5, 0, 0), pause = 0.1 }))
    hero.behaviour:heal()
    sting.behaviour:open(0.4)
    itg.step(25)
    assert(hero.behaviour.health == 0 and hero.position.x > 0.3 and bystander.behaviour.health == 3)
    itg.step(10)
    assert(hero.behaviour.health == 3 and hero.position == itg.vec(0, 0, 0) and not hero.behaviour:take_hit({}))

    local hash = itg.hash()
    itg.rewind(32)
    itg.step(32)
    assert(itg.hash() == hash)
end)

case(function() -- a shot passes its team, stops at a wall, and cannot be too fast to hit
    local function shoot(y)
        local props = { velocity = { 200, 0, 0 }, team = "red" }
        return itg.spawn({ position = { 0, y }, script = { file = "engine/combat/shot.lua", props = props } })
    end
    local friend, foe, beyond = target({ 5, 0 }, { team = "red" }), target({ 11.7, 0 }), target({ 20, 0 })
    local sheltered = target({ 10, 5 })
    itg.spawn({ position = { 5, 5 }, box_collider = { size = { 0.1, 2, 2 } } })
    local shots = { shoot(0), shoot(5), shoot(10) }
    itg.step(20)
    assert(friend.behaviour.health == 3 and foe.behaviour.health == 2)
    assert(beyond.behaviour.health == 3 and sheltered.behaviour.health == 3)
    assert(not shots[1].alive and not shots[2].alive and shots[3].alive)
    itg.step(300)
    assert(not shots[3].alive)
end)

case(function() -- a target that is still in the air when its stun ends comes to rest once it lands
    itg.spawn({ position = { 0, -1 }, box_collider = { size = { 100, 1, 10 } } })
    local dummy = target({ 0, 0 }, {}, { mover = {} })
    itg.step(5)
    assert(dummy.behaviour:take_hit({ push = itg.vec(6, 3, 0) }))
    itg.step(180)
    assert(dummy.position.x > 3 and dummy.position.x < 5, tostring(dummy.position))
    assert(dummy.mover.velocity:length() < 0.01)
end)
