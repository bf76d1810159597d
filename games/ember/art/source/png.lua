-- Writes PNG files. The system's gzip does the compressing.
local png = {}

local crc_of_byte = {}
for byte = 0, 255 do
    local crc = byte
    for _ = 1, 8 do
        crc = crc >> 1 ~ (crc & 1) * 0xedb88320
    end
    crc_of_byte[byte] = crc
end

local function chunk(kind, data)
    local body, crc = kind .. data, 0xffffffff
    for i = 1, #body do
        crc = crc >> 8 ~ crc_of_byte[(crc ~ body:byte(i)) & 0xff]
    end
    return string.pack(">I4", #data) .. body .. string.pack(">I4", crc ~ 0xffffffff)
end

local function adler(data)
    local low, high = 1, 0
    for i = 1, #data do
        low = (low + data:byte(i)) % 65521
        high = (high + low) % 65521
    end
    return high << 16 | low
end

local function write_file(path, data)
    local file = assert(io.open(path, "wb"))
    assert(file:write(data))
    assert(file:close())
end

-- A zlib stream is a gzip stream with another header and checksum.
local function compress(data)
    local scratch = os.tmpname()
    write_file(scratch, data)

    local gzip = assert(io.popen("gzip -9 -n < " .. scratch))
    local packed = gzip:read("a")
    assert(gzip:close(), "gzip failed")
    os.remove(scratch)
    return "\x78\xda" .. packed:sub(11, -9) .. string.pack(">I4", adler(data))
end

---@param path string
---@param rows integer[][] from the top: red, green, blue and alpha for each pixel, from 0 to 255
function png.save(path, rows)
    -- Each row is stored as its difference from the one above, which suits skies and mist.
    local lines, above = {}, {}
    for y, row in ipairs(rows) do
        local line = { "\2" }
        for i, value in ipairs(row) do
            line[i + 1] = string.char(value - (above[i] or 0) & 0xff)
        end
        lines[y], above = table.concat(line), row
    end

    local header = chunk("IHDR", string.pack(">I4I4BBBBB", #rows[1] // 4, #rows, 8, 6, 0, 0, 0))
    write_file(path, "\x89PNG\r\n\26\n" .. header .. chunk("IDAT", compress(table.concat(lines))) .. chunk("IEND", ""))
end

return png
