# The reference RPG: two equal parties, so that a battle measures only their brains.
# Copy this file to add skills, items and fighters. docs/rpg-game.md explains each key.
turnwise: 1
game: rpg
name: Mirror match
rounds: 50
variance: 0.2
elements: [fire, ice, thunder]

statuses:
  poison: { turns: 4, hpEachTurn: -0.1 }
  sleep: { turns: 2, stuns: true, endsWhenHit: true }
  silence: { turns: 3, silences: true }
  might: { turns: 4, attack: 1.6 }
  shield: { turns: 4, defense: 1.5 }
  brittle: { turns: 4, defense: 0.5 }

skills:
  strike: { name: Strike, kind: attack, power: 26, accuracy: 0.85 }
  smash: { name: Smash, kind: attack, power: 42, accuracy: 0.7, cost: 4 }
  venom: { name: Venom Blade, kind: attack, power: 20, accuracy: 0.85, cost: 4, status: poison, statusChance: 0.7 }
  fire: { name: Fire, kind: attack, magic: true, element: fire, power: 20, accuracy: 0.9, cost: 5 }
  frost: { name: Frost, kind: attack, magic: true, element: ice, power: 20, accuracy: 0.9, cost: 5 }
  storm: { name: Storm, kind: attack, magic: true, element: thunder, power: 10, cost: 12, area: true }
  mend: { name: Mend, kind: heal, magic: true, power: 32, cost: 5 }
  prayer: { name: Prayer, kind: heal, magic: true, power: 18, cost: 10, area: true }
  raise: { name: Raise, kind: revive, magic: true, power: 30, cost: 16 }
  purify: { name: Purify, kind: cure, magic: true, cures: [poison, sleep, silence], cost: 3 }
  rally: { name: Rally, kind: buff, status: might, cost: 4 }
  barrier: { name: Barrier, kind: buff, magic: true, status: shield, cost: 8, area: true }
  sunder: { name: Sunder, kind: debuff, status: brittle, accuracy: 0.7, cost: 6, area: true }
  lull: { name: Lull, kind: inflict, magic: true, status: sleep, accuracy: 0.7, cost: 4 }
  hush: { name: Hush, kind: inflict, status: silence, accuracy: 0.7, cost: 4 }
  defend: { name: Defend, kind: guard }

items:
  potion: { name: Potion, kind: heal, power: 40 }
  elixir: { name: Elixir, kind: heal, power: 999 }
  remedy: { name: Remedy, kind: cure, cures: [poison, sleep, silence] }
  feather: { name: Phoenix Feather, kind: revive, power: 30 }

fighters:
  knight:
    name: Knight
    hp: 130
    mp: 16
    attack: 15
    defense: 13
    speed: 9
    weak: [thunder]
    resists: [ice]
    skills: [strike, smash, rally, sunder, defend]
  rogue:
    name: Rogue
    hp: 95
    mp: 16
    attack: 14
    speed: 13
    weak: [ice]
    immune: [poison]
    skills: [strike, venom, hush, defend]
  mage:
    name: Mage
    hp: 80
    mp: 48
    attack: 6
    defense: 9
    magic: 16
    speed: 11
    resists: [thunder]
    immune: [fire]
    skills: [strike, fire, frost, storm, lull, defend]
  cleric:
    name: Cleric
    hp: 100
    mp: 40
    attack: 9
    defense: 11
    magic: 14
    weak: [fire]
    immune: [sleep]
    skills: [strike, mend, prayer, raise, purify, barrier, defend]

parties:
  Blue:
    members: [knight, rogue, mage, cleric]
    items: { potion: 2, elixir: 1, remedy: 1, feather: 1 }
  Red:
    members: [knight, rogue, mage, cleric]
    items: { potion: 2, elixir: 1, remedy: 1, feather: 1 }
