-- A small synthesiser. A sound is a list of samples from -1 to 1, at synth.rate.
local synth = { rate = 32000 }

---@alias Samples number[]
---@alias Curve number|fun(t: number): number A value, or one for each moment in seconds.

local rate, tau = synth.rate, 2 * math.pi

---@param curve Curve
---@return fun(t: number): number
local function over_time(curve)
    return type(curve) == "function" and curve or function() return curve --[[@as number]] end
end

---@param seconds number
---@param sample fun(t: number): number
---@return Samples
function synth.make(seconds, sample)
    local out = {}
    for i = 1, math.floor(seconds * rate + 0.5) do out[i] = sample((i - 1) / rate) end
    return out
end

---Goes from one pitch to another, evenly to the ear.
---@param from number
---@param to number
---@param seconds number
---@return Curve
function synth.slide(from, to, seconds)
    return function(t) return from * (to / from) ^ math.min(t / seconds, 1) end
end

---@param seconds number
---@param hertz Curve
---@param partials? number[] The strength of each harmonic. A pure tone by default.
---@return Samples
function synth.tone(seconds, hertz, partials)
    local pitch, phase = over_time(hertz), 0
    return synth.make(seconds, function(t)
        local now, sum = pitch(t), 0
        for k, strength in ipairs(partials or { 1 }) do
            if k * now < rate / 2 then sum = sum + strength * math.sin(k * phase) end
        end
        phase = phase + tau * now / rate
        return sum
    end)
end

---Something struck.
---@param seconds number
---@param hertz number
---@param modes number[][] For each: its pitch as a multiple, its strength, and its decay time as a share of `seconds`.
---@return Samples
function synth.ring(seconds, hertz, modes)
    local out = synth.make(seconds, function() return 0 end)
    for _, mode in ipairs(modes) do
        local turn, fall = tau * hertz * mode[1] / rate, math.exp(-6.9 / (mode[3] * seconds * rate))
        local pull, now, before = 2 * fall * math.cos(turn), mode[2] * math.sin(turn), 0
        for i = 1, turn < math.pi and #out or 0 do
            out[i] = out[i] + now * math.min(i / 60, 1)
            now, before = pull * now - fall * fall * before, now
        end
    end
    return out
end

---Noise through a band-pass filter.
---@param seconds number
---@param hertz Curve
---@param sharpness? number
---@return Samples
function synth.noise(seconds, hertz, sharpness)
    local centre, damping, low, band = over_time(hertz), 1 / (sharpness or 0.8), 0, 0
    return synth.make(seconds, function(t)
        local g = math.tan(math.pi * centre(t) / rate)
        local high = (math.random() * 2 - 1 - (damping + g) * band - low) / (1 + g * (damping + g))
        local passed = band + g * high
        band, low = passed + g * high, low + 2 * g * passed
        return passed * math.sqrt(damping / g) / 2
    end)
end

---@param sound Samples
---@param gain Curve
---@return Samples
function synth.shape(sound, gain)
    local level = over_time(gain)
    for i = 1, #sound do sound[i] = sound[i] * level((i - 1) / rate) end
    return sound
end

---Rises for `attack` seconds, and then falls to nothing at the sound's end.
---@param sound Samples
---@param attack number
---@param steepness? number
---@return Samples
function synth.swell(sound, attack, steepness)
    local fall = #sound / rate - attack
    return synth.shape(sound, function(t)
        return t < attack and math.sin(t / attack * math.pi / 2) ^ 2 or (1 - (t - attack) / fall) ^ (steepness or 3)
    end)
end

---Adds `part` to `sound`. What runs over lengthens it, or with `wrap` comes round to its beginning.
---@param sound Samples
---@param part Samples
---@param at number In seconds.
---@param gain number
---@param wrap? boolean
function synth.add(sound, part, at, gain, wrap)
    local offset, length = math.floor(at * rate), #sound
    for i = length + 1, wrap and 0 or offset + #part do sound[i] = 0 end
    for i = 1, #part do
        local place = wrap and (offset + i - 1) % length + 1 or offset + i
        sound[place] = sound[place] + part[i] * gain
    end
end

---@param parts table[] For each: a sound, its gain and when it starts.
---@return Samples
function synth.mix(parts)
    local out = {}
    for _, part in ipairs(parts) do synth.add(out, part[1], part[3] or 0, part[2] or 1) end
    return out
end

---Makes noise loop, by fading its last second over its first.
---@param sound Samples
---@return Samples
function synth.loop(sound)
    local length = #sound - rate
    for i = 1, rate do
        local angle = i / rate * math.pi / 2
        sound[i] = sound[i] * math.sin(angle) + sound[length + i] * math.cos(angle)
    end
    return table.move(sound, 1, length, 1, {})
end

---Sets a loop in a hall. It goes round twice, so that the end echoes into the beginning.
---@param sound Samples
---@param amount number
---@param stretch number Makes the two ears differ.
---@return Samples
function synth.hall(sound, amount, stretch)
    local out = table.move(sound, 1, #sound, 1, {})
    for _, seconds in ipairs{ 0.0437, 0.0561, 0.0713, 0.0899, 0.1129, 0.1403 } do
        local length, line, low, keep = math.floor(seconds * stretch * rate), {}, 0, 0.001 ^ (seconds / 3)
        for i = #sound - 3 * rate, 2 * #sound - 1 do
            local place = i % #sound + 1
            low = low + 0.45 * ((line[i % length + 1] or 0) - low)
            line[i % length + 1] = sound[place] + low * keep
            if i >= #sound then out[place] = out[place] + low * amount / 6 end
        end
    end
    return out
end

---Writes 16-bit WAV.
---@param path string
---@param channels Samples[]
---@param peak number How large its largest sample is made.
function synth.save(path, channels, peak)
    local largest, bytes = 0, {}
    for _, sound in ipairs(channels) do
        for i = 1, #sound do largest = math.max(largest, math.abs(sound[i])) end
    end
    for i = 1, #channels[1] do
        for _, sound in ipairs(channels) do
            bytes[#bytes + 1] = string.pack("<i2", math.floor(sound[i] / largest * peak * 32767 + 0.5))
        end
    end

    local file, stride = assert(io.open(path, "wb")), 2 * #channels
    file:write(string.pack("<c4I4c8", "RIFF", 36 + 2 * #bytes, "WAVEfmt "))
    file:write(string.pack("<I4I2I2I4I4I2I2", 16, 1, #channels, rate, rate * stride, stride, 16))
    file:write(string.pack("<c4s4", "data", table.concat(bytes)))
    file:close()
end

return synth
