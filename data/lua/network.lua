---@meta
-- Hosting and joining, for a player's own menus. A game's scripts need none of it. See docs/network.md.

itg.network = {}

---Whether this script may host and join: false in the game's own World, and on a target with no network.
---@return boolean
function itg.network.available() end

---Waits for players. Once all are there, the game begins again from its start.
---@param options? { port?: integer, players?: integer, password?: string, bind?: string } port 7777 and 2 players
---@return true|nil
---@return string? why it cannot
function itg.network.host(options) end

---Begins to join a host. `status` tells how that goes.
---@param options { address: string, password?: string } the address is "HOST" or "HOST:PORT"
---@return true|nil
---@return string? why it cannot
function itg.network.join(options) end

---Stops hosting, joining or playing. The game goes on as a local one.
function itg.network.leave() end

---@return "off"|"waiting"|"joining"|"playing" state
---@return string message the latest news, or why joining failed
---@return integer player this machine's, while playing
function itg.network.status() end
