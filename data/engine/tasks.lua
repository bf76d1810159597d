-- Timers, tweens and sequences. The engine runs this once, as part of itself; games do not require it.
--
-- A task is plain data in `tasks`, which is part of the state, so every snapshot holds it. It counts ticks, not
-- seconds. It waits while its node is not active, and ends with its behaviour.

---@class itg.TaskHost
---@field check_owner fun(owner: any): integer Refuses all but a live behaviour, and gives the ticks in a second.
---@field check_method fun(owner: any, name: any)
---@field standing fun(owner: any): boolean? Whether its node is active, or nil if the behaviour has ended.

---@type table, table, itg.TaskHost
local tasks, methods, host = ...
local standing = host.standing

-- Seconds that are a whole number of ticks but for rounding count as that number.
local ROUNDING = 1e-6

local curves = {
    quad = function(t) return t * t end,
    cubic = function(t) return t * t * t end,
    sine = function(t) return 1 - math.cos(t * math.pi / 2) end,
    expo = function(t) return (2 ^ (10 * t) - 1) / 1023 end,
    back = function(t) return t * t * (2.70158 * t - 1.70158) end,
    elastic = function(t) return (2 ^ (10 * t) - 1) / 1023 * math.cos((1 - t) * math.pi * 6.5) end,
    bounce = function(t)
        -- Each hop is half as long as the next, and a quarter as high. The last is cut at its top.
        local start, width = 0, 1 / 11
        while width < 8 / 11 and t >= start + width do
            start, width = start + width, width * 2
        end
        return 7.5625 * (t - start) * (start + width - t)
    end,
}

local easings = { linear = function(t) return t end }
for name, curve in pairs(curves) do
    easings["in_" .. name] = curve
    easings["out_" .. name] = function(t) return 1 - curve(1 - t) end
    easings["in_out_" .. name] = function(t) return t < 0.5 and curve(2 * t) / 2 or 1 - curve(2 - 2 * t) / 2 end
end

local function to_ticks(owner, seconds)
    if type(seconds) ~= "number" or seconds < 0 or seconds ~= seconds then
        error("expected a number of seconds, but got " .. tostring(seconds))
    end
    return seconds * host.check_owner(owner)
end

local function begin(owner, task)
    tasks.made = (tasks.made or 0) + 1
    task.id, task.owner = tasks.made, owner
    tasks[#tasks + 1] = task
    return task.id
end

local function call(owner, method, arguments)
    host.check_method(owner, method)
    if arguments then
        return owner[method](owner, table.unpack(arguments, 1, arguments.n))
    end
    return owner[method](owner)
end

-- Timers

local function begin_timer(owner, seconds, repeats, method, ...)
    local ticks = to_ticks(owner, seconds)
    host.check_method(owner, method)
    return begin(owner, {
        left = ticks,
        period = repeats and math.max(ticks, 1) or nil,
        method = method,
        arguments = select("#", ...) > 0 and table.pack(...) or nil,
    })
end

function methods:after(seconds, method, ...)
    return begin_timer(self, seconds, false, method, ...)
end

function methods:every(seconds, method, ...)
    return begin_timer(self, seconds, true, method, ...)
end

local function advance_timer(task)
    task.left = task.left - 1
    if task.left > ROUNDING then
        return
    end

    if task.period then
        task.left = task.left + task.period
    else
        task.done = true
    end
    call(task.owner, task.method, task.arguments)
end

-- Tweens

local function is_gone(target)
    return type(target) == "userdata" and not target.alive
end

local function read_starts(step)
    local starts = {}
    for key, goal in pairs(step.to) do
        local start = step.tween[key]
        if type(start) == "userdata" and type(goal) == "number" then
            error(("cannot tween '%s' to a number, as it has several parts"):format(key))
        elseif type(start) ~= "userdata" and (type(start) ~= "number" or type(goal) ~= "number") then
            error(("cannot tween '%s' from a %s to a %s; use numbers, or itg.vec"):format(key, type(start), type(goal)))
        end
        starts[key] = start
    end
    return starts
end

local function apply_tween(task, step, progress)
    task.starts = task.starts or read_starts(step)
    local eased = progress < 1 and easings[step.easing](progress) or 1
    for key, goal in pairs(step.to) do
        local start = task.starts[key]
        if type(start) ~= "number" then
            step.tween[key] = start:lerp(goal, eased)
        else
            step.tween[key] = progress < 1 and start + (goal - start) * eased or goal
        end
    end
end

local function check_tween(owner, step)
    local easing = step.easing or "linear"
    if not easings[easing] then
        error(("there is no easing '%s'; use linear, or in_, out_ or in_out_ before quad, cubic, sine, expo, back, "
            .. "elastic or bounce"):format(easing))
    elseif type(step.to) ~= "table" then
        error("a tween needs a table of goals, such as {position = {1, 2}}")
    end
    return { tween = step.tween, to = itg.copy(step.to), ticks = to_ticks(owner, step.seconds), easing = easing }
end

-- Sequences

local function check_step(owner, step, number)
    if type(step) ~= "table" or not (step.wait or step.call or step.wait_until or step.tween) then
        error(("step %d must be a table with `wait`, `call`, `wait_until` or `tween`"):format(number))
    elseif step.tween then
        return check_tween(owner, step)
    elseif step.wait then
        return { ticks = to_ticks(owner, step.wait) }
    end
    host.check_method(owner, step.call or step.wait_until)
    return { call = step.call, wait_until = step.wait_until, arguments = itg.copy(step.with) }
end

function methods:sequence(steps)
    host.check_owner(self)
    if type(steps) ~= "table" then
        error("a sequence is a list of steps, such as {{wait = 1}, {call = \"open\"}}, not a " .. type(steps))
    end

    local checked = {}
    for number, step in ipairs(steps) do
        checked[number] = check_step(self, step, number)
    end
    return begin(self, { steps = checked, at = 1, elapsed = 0, loop = steps.loop and true or nil })
end

function methods:tween(target, goals, seconds, easing, method)
    if type(target) ~= "table" and type(target) ~= "userdata" then
        error("a tween's target is self, a table, a node or a component, not a " .. type(target))
    end
    local step = check_tween(self, { tween = target, to = goals, seconds = seconds, easing = easing })
    read_starts(step)

    local steps = { step, method and check_step(self, { call = method }, 2) or nil }
    return begin(self, { steps = steps, at = 1, elapsed = 0 })
end

-- Gives a step this tick, and returns whether it has finished.
local function spend_tick(task, step)
    task.elapsed = task.elapsed + 1
    local finished = task.elapsed >= step.ticks - ROUNDING
    if step.tween and is_gone(step.tween) then
        return true
    elseif step.tween then
        apply_tween(task, step, finished and 1 or task.elapsed / step.ticks)
    end
    return finished
end

-- Runs the steps that take no time, and gives the tick to the first that does.
local function advance_sequence(task)
    local spent, looped = false, false
    while not task.done and standing(task.owner) do
        local step = task.steps[task.at]
        if not step then
            task.done, task.at = not task.loop or nil, 1
            if looped or not spent then
                return
            end
            looped = true
        elseif step.ticks and (spent or not spend_tick(task, step)) then
            return
        elseif step.wait_until and not call(task.owner, step.wait_until, step.arguments) then
            return
        else
            spent = spent or step.ticks ~= nil
            task.at, task.elapsed, task.starts = task.at + 1, 0, nil
            if step.call then
                call(task.owner, step.call, step.arguments)
            end
        end
    end
end

-- All of them

function methods:cancel(which)
    host.check_owner(self)
    for _, task in ipairs(tasks) do
        if task.owner == self and (task.id == which or (which and task.method == which)) then
            task.done = true
        end
    end
end

function methods:cancel_all()
    host.check_owner(self)
    for _, task in ipairs(tasks) do
        task.done = task.done or task.owner == self or nil
    end
end

-- Once a tick. A task that begins meanwhile waits for the next.
return function()
    for i = 1, #tasks do
        local task = tasks[i]
        local active = standing(task.owner)
        if active == nil then
            task.done = true
        elseif active and not task.done then
            (task.steps and advance_sequence or advance_timer)(task)
        end
    end

    local kept = 0
    for i = 1, #tasks do
        local task = tasks[i]
        tasks[i] = nil
        if not task.done then
            kept = kept + 1
            tasks[kept] = task
        end
    end
end
