-- What a side can see of the game, as the tables that ../report.ts describes. Hexes count from 1 here, and from 0 there.
local report = {}

local DAMAGE_TYPES = { "blade", "pierce", "impact", "fire", "cold", "arcane" }

local function cell_at(x, y)
  return (y - 1) * wesnoth.current.map.playable_width + x - 1
end

function report.hex_of(cell)
  local width = wesnoth.current.map.playable_width
  return cell % width + 1, cell // width + 1
end

local function each_hex(read)
  local map, values = wesnoth.current.map, {}
  for y = 1, map.playable_height do
    for x = 1, map.playable_width do values[#values + 1] = read { x = x, y = y } end
  end
  return values
end

-- The terrain codes met so far, in order. A unit's costs and defences are listed in the same order.
local codes, code_index = {}, {}

local function terrain_at(hex)
  local code = wesnoth.current.map[hex]
  if not code_index[code] then
    code_index[code] = #codes
    codes[#codes + 1] = code
  end
  return code_index[code]
end

local function each(list, read)
  local values = {}
  for index = 1, #list do values[index] = read(list[index]) end
  return values
end

local function light_on(turn)
  return each_hex(function(hex) return wesnoth.schedule.get_illumination(hex, turn).lawful_bonus end)
end

--- What holds for a whole turn.
function report.board()
  local map, turn = wesnoth.current.map, wesnoth.current.turn
  local terrain = each_hex(terrain_at)
  return {
    width = map.playable_width,
    height = map.playable_height,
    terrain = terrain,
    terrainTypes = each(codes, function(code)
      local info = wesnoth.terrain_types[code]
      return { code = code, healing = info.healing, isVillage = info.village, isKeep = info.keep }
    end),
    light = light_on(turn),
    -- The second side's foe moves next in the turn after this one.
    foesLight = light_on(turn + wesnoth.current.side - 1),
  }
end

local function weapon_of(attack)
  return {
    range = attack.range,
    type = attack.type,
    damage = attack.damage,
    strikes = attack.number,
    canAttack = attack.attack_weight > 0,
    canDefend = attack.defense_weight > 0,
    specials = each(attack.specials, function(special) return special[2].id or special[1] end),
  }
end

local function profile_of(unit)
  local resistances = {}
  for _, type in ipairs(DAMAGE_TYPES) do resistances[type] = unit:resistance_against(type, true) end
  return {
    type = unit.type,
    level = unit.level,
    cost = unit.cost,
    alignment = unit.alignment,
    isLeader = unit.canrecruit,
    maxHp = unit.max_hitpoints,
    maxMoves = unit.max_moves,
    maxXp = unit.max_experience,
    traits = unit.traits,
    abilities = unit.abilities,
    hasZone = unit.zoc,
    canBeDrained = not unit.status.undrainable,
    canBePoisoned = not unit.status.unpoisonable,
    weapons = each(unit.attacks, weapon_of),
    resistances = resistances,
    moveCosts = each(codes, function(code) return unit:movement_on(code) // (unit.status.slowed and 2 or 1) end),
    defences = each(codes, function(code) return unit:defense_on(code) end),
  }
end

-- A profile is long and seldom changes, so it is sent only when it has.
local profiles_sent = {}

local function unit_of(unit)
  local version = table.concat({ unit.type, unit.max_hitpoints, unit.max_experience, #codes }, " ")
  local is_news = profiles_sent[unit.id] ~= version
  profiles_sent[unit.id] = version
  return {
    id = unit.id,
    side = unit.side,
    cell = cell_at(unit.x, unit.y),
    hp = unit.hitpoints,
    xp = unit.experience,
    moves = unit.moves,
    canAttack = unit.attacks_left > 0,
    isSlowed = unit.status.slowed or false,
    isPoisoned = unit.status.poisoned or false,
    isPetrified = unit.status.petrified or false,
    profile = is_news and profile_of(unit) or nil,
  }
end

--- What any order may change. Foes in hiding are left out.
function report.position()
  local side = wesnoth.sides[wesnoth.current.side]
  local visible = wesnoth.units.find_on_map { { "filter_vision", { side = side.side, visible = true } } }
  return {
    turn = wesnoth.current.turn,
    side = side.side,
    gold = side.gold,
    recruitCosts = each(side.recruit, function(type) return wesnoth.unit_types[type].cost end),
    units = each(visible, unit_of),
    villages = each(wesnoth.map.find { gives_income = true }, function(hex)
      return { cell = cell_at(hex[1], hex[2]), owner = wesnoth.map.get_owner(hex) or 0 }
    end),
  }
end

--- Wesnoth's own forecast of an attack: for each fighter, the chance of each number of HP from 0 up.
function report.simulation(attacker, weapon, defender)
  local function hp_chances(fighter)
    local chances = {}
    for hp = 0, #fighter.hp_chance do chances[hp + 1] = fighter.hp_chance[hp] end
    return chances
  end
  local ours, theirs = wesnoth.simulate_combat(attacker, weapon, defender)
  return { attacker = hp_chances(ours), defender = hp_chances(theirs) }
end

return report
