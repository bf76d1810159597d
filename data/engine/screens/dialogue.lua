---Lines of speech, typed out along the foot of the screen. Give it to a node in a sector that is always loaded, and
---call itg.service("dialogue"):say(...). Play goes on behind it; is_open() tells a hero to wait.
local parts = require("engine.screens.parts")

---@class DialogueLine
---@field text string
---@field speaker string?
---@field portrait string? an image
---@field values table? for each {NAME} in the text
---@field choices string[]?

---@class Dialogue: itg.Behaviour
---@field speed number letters a second; zero shows a line at once
---@field sound string played as letters appear
---@field theme table?
---@field talks { lines: DialogueLine[], listener: itg.Node?, method: string?, choice: integer? }[]
---@field box itg.Node?
---@field letters number how many of the line show
---@field length integer
local dialogue = { props = { speed = 45.0, sound = "" } }

function dialogue:start()
    self.talks = self.talks or {}
    itg.provide("dialogue", self)
end

function dialogue:is_open()
    return self.box ~= nil
end

---Says some lines, after any that are being said. Then it sends `method` to `listener`, with the number of the last
---choice that was made.
---@param lines (DialogueLine|string)[]
---@param listener itg.Node?
---@param method string?
function dialogue:say(lines, listener, method)
    local own = {}
    for index, line in ipairs(lines) do
        own[index] = type(line) == "string" and { text = line } or itg.copy(line)
        assert(type(own[index].text) == "string", "each line of a dialogue needs a `text`")
    end
    assert(#own > 0, "a dialogue needs a list of lines")

    table.insert(self.talks, { lines = own, listener = listener, method = method })
    if not self.box then
        self:show()
    end
end

---@param line DialogueLine
local function add_speech(panel, em, line)
    local row = itg.spawn{ parent = panel, row = { gap = 0.8 * em } }
    if line.portrait then
        itg.spawn{ parent = row, widget = { image = line.portrait, size = 4.5 * em, anchor = { 0, 0 } } }
    end
    local words = itg.spawn{ parent = row, column = { fill = { 1, 0 }, gap = 0.2 * em } }
    if line.speaker then
        itg.spawn{ parent = words, name = "speaker", label = { text = line.speaker, text_size = 0.8 * em } }
    end
    itg.spawn{ parent = words, name = "line", label = { text = line.text, values = line.values, reveal = 0 } }
end

function dialogue:show()
    local em, line = parts.em(), self.talks[1].lines[1]
    self.letters, self.length = 0, math.max(utf8.len(line.text) or #line.text, 1)
    self.box = parts.overlay(self.node, self.theme, em, {
        anchor = { 0.5, 1 }, size = { 34 * em, 0 }, margin = em, padding = 0.9 * em, gap = 0.3 * em, radius = 0.6 * em,
        color = parts.INK:with{ a = 0.92 },
    })
    add_speech(self.box, em, line)
    if line.speaker then
        self.box:find("speaker").label.text_color = self.box.theme.accent_color
    end

    local answers = itg.spawn{ parent = self.box, name = "answers", column = { gap = 0.25 * em } }
    itg.spawn{ parent = answers, name = "next", button = {
        text = itg.phrase("Next"), text_size = 0.75 * em, size = { 6 * em, 0 }, anchor = { 1, 0.5 }, align = "center",
    } }
end

---The choices come only now, so that a player who is hurrying does not pick one unseen.
function dialogue:finish_line()
    self.letters = self.length
    self.box:find("line").label.reveal = 1

    local choices, answers = self.talks[1].lines[1].choices, assert(self.box:find("answers"))
    if choices and #choices > 0 then
        answers:find("next"):destroy()
        for number, text in ipairs(choices) do
            parts.button(answers, tostring(number), text).button.align = "left"
        end
    end
end

function dialogue:next_line()
    local talk = self.talks[1]
    self.box:destroy()
    self.box = nil
    table.remove(talk.lines, 1)
    if #talk.lines == 0 then
        table.remove(self.talks, 1)
        if talk.method and talk.listener and talk.listener.alive then
            talk.listener:send(talk.method, talk.choice)
        end
    end
    if self.talks[1] and not self.box then
        self:show()
    end
end

function dialogue:update(dt)
    if not self.box or self.letters >= self.length then
        return
    end

    local before = self.letters
    self.letters = self.speed > 0 and before + self.speed * dt or self.length
    if self.letters >= self.length then
        self:finish_line()
        return
    end
    self.box:find("line").label.reveal = self.letters / self.length
    if self.sound ~= "" and self.letters // 3 > before // 3 then
        itg.play_sound(self.sound, { bus = "voice", pitch_variation = 0.1 })
    end
end

function dialogue:button_pressed(button)
    if not button.alive then
        return
    elseif self.letters < self.length then
        self:finish_line()
    else
        self.talks[1].choice = tonumber(button.name) or self.talks[1].choice
        self:next_line()
    end
end

return dialogue
