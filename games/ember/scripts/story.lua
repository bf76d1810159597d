-- What each keeper says. A speech with `after` waits for those abilities and switches.
return {
    ["Old Wick"] = {
        {
            "Is that a live ember? Then it is the last one. The beacon went out, and no morning has come since.",
            "Something sits on it, up on the citadel, and sheds the soot that is choking every road.",
            "We lamplighters left two fires behind. Flare lies under the inn. Flicker lies deep below the cave.",
            "Fetch them in what order you please. You will need both to cross the heath.",
        },
        { after = "dash", "That is Flare, or I am blind. Now Flicker: follow the moonbeam down, in the cave." },
        { after = "double_jump", "Flicker suits you. Flare is still under the inn, through the door by the stairs." },
        { after = "dash double_jump", "Both! Burst the soot at the far end of the cave, and keep going east." },
        {
            after = "glide",
            "The citadel opens only to the town bell, and the stairs to that fell down in my grandfather's day.",
            "But there is warm air by the town gate, and now you have the cloak for it.",
        },
        { after = "bell", "I had forgotten how it sounds. Go on, little light. I should like to see the sun." },
    },
    ["Sister Tallow"] = {
        {
            "I came down to tend the candles, and the water rose behind me. Do not let it touch your lantern.",
            "Flare is at the very bottom of the crypt, to the west. The dead will not mind. The skitters will.",
        },
        { after = "dash", "Nothing can touch you while you flare. And soot hides things: I saw some high in here." },
    },
    ["Snuff"] = {
        {
            "Hush. The moths come to any light, and I put mine out years ago.",
            "Flicker is past the toadstools, where the crystals grow. Bounce on them. They like it.",
            "And lean on the walls now and then. Not all of them are there.",
        },
        { after = "double_jump", "Two jumps. I would go back over every high ledge, if I had two jumps." },
    },
    ["The Warden"] = {
        {
            "It is a moth. We kept the beacon so bright, for so long, that it grew. We call it the Smother.",
            "I shut the gate on it, and the gate answers only to the town bell. The door below will take you home.",
        },
        {
            after = "bell",
            "So you rang it. Then listen: it dives at light, and it is slow to rise again. That is your moment.",
        },
    },
    dawn = {
        { speaker = "The Warden", portrait = "art/keeper.png", text = "It has caught. Look east, bearer. Look!" },
        { text = "The light goes down over the heath, and in at the mouth of the cave, and over the wet roofs." },
        { speaker = "Old Wick", portrait = "art/keeper.png", text = "Well, now. Somebody ought to put out the lamps." },
    },
}
