local hero, ball = itg.find("player"), itg.find("ball")
itg.step(10)
local high = ball.position

itg.step(60)
assert(ball.position.y < high.y - 1, "the ball should fall")

itg.input.set(1, "rewind", 1)
itg.step(30)
itg.expect_equal(ball.position, high, "the ball's place")
itg.expect_equal(hero.behaviour.rewound, 60, "what the hero remembers")
