# The army game as it comes. Other army scenarios change or add to these kinds and terrains.
turnwise: 1
game: army
name: Two armies
rules: { counters: true, zones: true, fog: false, rounds: 100 }
shape: square-4

kinds:
  lord: { hp: 28, movement: 4, damage: 9, armour: 2, chance: 0.9, leader: true }
  soldier: { hp: 22, movement: 4, damage: 8, armour: 1, chance: 0.85 }
  fencer: { hp: 17, movement: 5, damage: 5, strikes: 2, chance: 0.9 }
  knight: { hp: 24, movement: 3, damage: 8, armour: 3, chance: 0.8, push: true }
  rider: { hp: 20, movement: 7, damage: 8, armour: 1, chance: 0.8, mounted: true }
  archer: { hp: 16, movement: 4, damage: 8, chance: 0.85, range: 2, minRange: 2 }
  mage: { hp: 14, movement: 4, damage: 7, chance: 0.8, range: 2, spell: 6, uses: 2 }
  cleric: { hp: 14, movement: 4, damage: 3, chance: 0.8, healing: 9, uses: 6 }
  ogre: { hp: 44, movement: 4, damage: 12, chance: 0.7, size: 2 }

terrain:
  forest: { cost: 2, mountedCost: 3, defence: 0.3 }
  hill: { cost: 2, mountedCost: 4, defence: 0.2 }
  fort: { defence: 0.4, healing: 3 }
  fire: { hazard: 4 }
legend: { h: hill, F: fort, "*": fire }

# With no map, each seed has one of its own, and the armies are drawn up on it.
landscape:
  width: 16
  height: 10
  shares: { T: 0.12, h: 0.05, F: 0.03, "^": 0.05, "~": 0.04, "*": 0.02 }
armies:
  red: [lord, soldier, knight, rider, archer, mage, cleric, ogre]
  blue: [lord, soldier, knight, rider, archer, mage, cleric, ogre]
goals:
  - { kind: seize, team: red }
  - { kind: seize, team: blue }
