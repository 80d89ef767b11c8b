# Two raiders against three guards, in the dark. Each side knows only what it has seen.
turnwise: 1
game: cover
name: Night raid
fog: true
map: |
  . . . . . . . . . . . . . . . .
  . . o . . # # # + # # # # . o .
  . . . . . # . . . . o . # . . .
  . . . O . # . o . . . . # . . .
  . . . . . + . o . O . . + . . .
  . o . . . # . . . . . * # . O .
  . . . . . # # # # + # # # . . .
  . . . . o . . . . . . . . . . .
units:
  - { name: Anvil, team: raiders, kind: grenadier, at: [0, 1], maxHp: 16, grenades: 2 }
  - { name: Brand, team: raiders, kind: assault, at: [0, 6], maxHp: 16, medkits: 1, personality: flanker }
  - { name: Sleet, team: guards, kind: assault, at: [10, 3], maxHp: 9, sight: 5 }
  - { name: Tide, team: guards, kind: medic, at: [8, 5], maxHp: 9, sight: 5, personality: timid }
  - { name: Umbra, team: guards, kind: marksman, at: [15, 4], sight: 5, personality: sniper }
