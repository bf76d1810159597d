-- Plays the whole game by input alone. This also makes the replay of it:
--
--     integral script games/ember/tests/journey.lua games/ember --record games/ember/tests/playthrough.replay
local chapters = require("tests.support.chapters")

for _, name in ipairs({ "flare", "flicker", "updraft", "bell", "beacon" }) do
    chapters[name]()
end
