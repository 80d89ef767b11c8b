# "#" is a wall, "O" a barricade (full cover), "o" a crate (half cover), "h" a hill and "*" fire.
turnwise: 1
game: cover
name: The depot
map: |
  . . . . . . h h . . . . . o . . . .
  . . . O . . h h o . . # . . . . . .
  . . . . . . . . . . . # . . O . . .
  . . . o . . # . * . . . . . . . . .
  . . . o . . # . . o o . . . o . . .
  . . . o . . . o o . . # . . o . . .
  . . . . . . . . . * . # . . o . . .
  . . . O . . # . . . . . . . . . . .
  . . . . . . # . . o h h . . O . . .
  . . . . o . . . . . h h . . . . . .
units:
  - { name: Anvil, team: red, kind: grenadier, at: [1, 4] }
  - { name: Brand, team: red, kind: assault, at: [1, 7], personality: flanker }
  - { name: Cinder, team: red, kind: medic, at: [0, 5], personality: timid }
  - { name: Dirk, team: red, kind: marksman, at: [0, 1], personality: sniper }
  - { name: Sleet, team: blue, kind: grenadier, at: [16, 5] }
  - { name: Tide, team: blue, kind: assault, at: [16, 2], personality: aggressive }
  - { name: Umbra, team: blue, kind: medic, at: [17, 4] }
  - { name: Vapor, team: blue, kind: marksman, at: [17, 8], personality: sniper }
