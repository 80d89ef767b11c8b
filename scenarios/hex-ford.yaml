# A river with two crossings. Mechs can shoot across it, but must walk round.
turnwise: 1
game: hex
name: The ford
map: |
  . . T . . . ~ ~ . . ^ . . .
   . T T . ^ . = . . T . . . .
  . . . . ^ . ~ . . T T . . .
   . . . . . T ~ ~ . . . ^ . .
  . . ^ . . . ~ ~ T . . . . .
   . . . T T . . ~ . ^ . . . .
  . . . . T . . = . ^ . T T .
   . . . ^ . . ~ ~ . . . T . .
units:
  - { name: Anvil, team: red, kind: lancer, at: [1, 3] }
  - { name: Brand, team: red, kind: scout, at: [0, 1], personality: flanker }
  - { name: Cinder, team: red, kind: lancer, at: [1, 5], personality: aggressive }
  - { name: Dirk, team: red, kind: archer, at: [0, 6], personality: sniper }
  - { name: Sleet, team: blue, kind: lancer, at: [12, 4] }
  - { name: Tide, team: blue, kind: scout, at: [13, 6], personality: flanker }
  - { name: Umbra, team: blue, kind: lancer, at: [12, 2], personality: timid }
  - { name: Vapor, team: blue, kind: archer, at: [13, 1], personality: sniper }
