-- A candidate action that asks Turnwise for orders and carries them out, until there are none.
-- It runs twice a turn: before the recruiter, and after it.
local link = wesnoth.require "~add-ons/turnwise/link.lua"
local report = wesnoth.require "~add-ons/turnwise/report.lua"

local function check(result, order)
  if not result.ok then error(("Wesnoth refused %s: %s"):format(order, result.result)) end
end

--- Returns whether the unit arrived. A foe in hiding may stop it on the way.
local function move(unit, x, y)
  if unit.x == x and unit.y == y then return true end
  local order = ("the move of the %s from %d,%d to %d,%d"):format(unit.type, unit.x, unit.y, x, y)
  -- Told to go too far, Wesnoth goes part of the way and reports success.
  local _, cost = wesnoth.paths.find_path(unit, x, y)
  check({ ok = cost <= unit.moves, result = "it is out of reach" }, order)
  check(ai.check_move(unit, x, y), order)
  ai.move_full(unit, x, y)
  return unit.x == x and unit.y == y
end

local function attack(unit, weapon, target)
  check(ai.check_attack(unit, target, weapon), ("the attack of the %s on %d,%d"):format(unit.type, target.x, target.y))
  link.tell { simulation = report.simulation(unit, weapon, target) }
  ai.attack(unit, target, weapon)
end

local function carry_out(from, to, target, weapon)
  local unit = wesnoth.units.get(report.hex_of(from))
  if not move(unit, report.hex_of(to)) then return end
  if target then attack(unit, weapon, wesnoth.units.get(report.hex_of(target))) else ai.stopunit_all(unit) end
end

local action, last_turns = {}, {}

function action:evaluation(args)
  return last_turns[args.score] == wesnoth.current.turn and 0 or args.score
end

function action:execution(args)
  last_turns[args.score] = wesnoth.current.turn
  if not args.has_recruited then link.tell { board = report.board() } end
  while true do
    local from, to, target, weapon = link.ask { position = report.position(), hasRecruited = args.has_recruited }
    if not from then return end
    carry_out(from, to, target, weapon)
  end
end

return action
