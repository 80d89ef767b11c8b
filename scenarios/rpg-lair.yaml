# A party against the four gambit brains. Watch it with: turnwise play scenarios/rpg-lair.yaml
turnwise: 1
game: rpg
name: The dragon's lair
elements: [fire, ice]

statuses:
  poison: { turns: 4, hpEachTurn: -0.06 }
  dread: { turns: 3, attack: 0.7, magic: 0.7 }
  might: { turns: 4, attack: 1.5 }
  fury: { turns: 99, attack: 1.3, magic: 1.3 }
  charged: { turns: 2 }

skills:
  strike: { name: Strike, kind: attack, power: 26, accuracy: 0.9 }
  smash: { name: Smash, kind: attack, power: 44, accuracy: 0.75, cost: 4 }
  venom: { name: Venom Blade, kind: attack, power: 20, cost: 4, status: poison, statusChance: 0.7 }
  fire: { name: Fire, kind: attack, magic: true, element: fire, power: 22, cost: 4 }
  frost: { name: Frost, kind: attack, magic: true, element: ice, power: 22, cost: 4 }
  mend: { name: Mend, kind: heal, magic: true, power: 40, cost: 4 }
  prayer: { name: Prayer, kind: heal, magic: true, power: 24, cost: 9, area: true }
  raise: { name: Raise, kind: revive, magic: true, power: 35, cost: 12 }
  courage: { name: Courage, kind: cure, cures: [dread, poison], cost: 3, area: true }
  rally: { name: Rally, kind: buff, status: might, cost: 4 }
  defend: { name: Defend, kind: guard }
  bandage: { name: Bandage, kind: heal, reach: self, power: 35, cost: 5 }
  reap: { name: Reap, kind: attack, power: 50, accuracy: 0.8 }
  claw: { name: Claw, kind: attack, power: 20, accuracy: 0.9 }
  tail: { name: Tail Sweep, kind: attack, power: 9, accuracy: 0.85, area: true }
  glare: { name: Glare, kind: debuff, status: dread, accuracy: 0.8 }
  roar: { name: Roar, kind: buff, reach: self, status: fury, tags: [enrage] }
  inhale: { name: Deep Breath, kind: buff, reach: self, status: charged, tags: [charge] }
  inferno:
    { name: Inferno, kind: attack, magic: true, element: fire, power: 22, area: true, needs: charged, tags: [finisher] }

items:
  potion: { name: Potion, kind: heal, power: 50 }
  elixir: { name: Elixir, kind: heal, power: 999 }
  feather: { name: Phoenix Feather, kind: revive, power: 40 }
  shard: { name: Ice Shard, kind: attack, element: ice, power: 40 }

fighters:
  knight:
    name: Aldric
    role: ally
    personality: defensive
    hp: 170
    mp: 20
    attack: 15
    defense: 13
    speed: 9
    skills: [strike, smash, rally, defend]
  rogue:
    name: Wren
    role: ally
    personality: aggressive
    hp: 125
    mp: 16
    attack: 14
    speed: 13
    skills: [strike, venom, defend]
  mage:
    name: Isolde
    role: ally
    hp: 105
    mp: 60
    attack: 6
    magic: 16
    speed: 11
    resists: [fire]
    skills: [strike, fire, frost, defend]
  cleric:
    name: Tobin
    role: ally
    personality: healer
    hp: 130
    mp: 70
    magic: 14
    skills: [strike, mend, prayer, raise, courage, defend]

  goblin:
    name: Goblin
    brain: rpg-gambler
    hp: 300
    mp: 15
    attack: 28
    speed: 12
    skills: [strike, bandage, defend]
  reaper:
    name: Reaper
    brain: rpg-executioner
    hp: 330
    weak: [fire]
    immune: [poison]
    skills: [reap, defend]
  golem:
    name: Golem
    brain: rpg-avenger
    hp: 200
    attack: 16
    defense: 14
    speed: 6
    immune: [poison]
    skills: [strike, defend]
  dragon:
    name: Dragon
    brain: rpg-boss
    role: boss
    actions: 2
    hp: 560
    attack: 15
    magic: 16
    weak: [ice]
    immune: [fire, poison]
    skills: [claw, tail, glare, roar, inhale, inferno, defend]

parties:
  Heroes:
    members: [knight, rogue, mage, cleric]
    items: { potion: 3, elixir: 1, feather: 2, shard: 1 }
  Monsters:
    members: [goblin, reaper, golem, dragon]
