# Red's lord must reach the throne. Blue's garrison waits until it is provoked, and its ogre fits only through the breach.
turnwise: 1
game: army
name: The siege
map: |
  . . T . . . ~ . . . # # # # # #
  . T T . . . ~ . T . # . . . . #
  . . . . h . = . . . + . . . F #
  . . . . . . ~ . . . # . . . . #
  . . . T . . ~ ~ . . # # . . # #
  . . . T T . . ~ . F . . . . . .
  . . . . . . . = . . . . . * . .
  . h h . . . . = . . T . . . . .
  . . h . . . ~ ~ . T T . . . T .
units:
  - { name: Alder, team: red, kind: lord, at: [0, 4] }
  - { name: Bram, team: red, kind: knight, at: [2, 3] }
  - { name: Cole, team: red, kind: soldier, at: [2, 5] }
  - { name: Dace, team: red, kind: fencer, at: [2, 2] }
  - { name: Edda, team: red, kind: rider, at: [1, 6] }
  - { name: Fern, team: red, kind: archer, at: [1, 3] }
  - { name: Gale, team: red, kind: mage, at: [1, 5] }
  - { name: Hale, team: red, kind: cleric, at: [0, 3] }
  - { name: Morrow, team: blue, kind: knight, at: [14, 2], personality: sentry }
  - { name: Nash, team: blue, kind: soldier, at: [10, 2], personality: sentry }
  - { name: Osk, team: blue, kind: ogre, at: [12, 2], personality: sentry }
  - { name: Pike, team: blue, kind: soldier, at: [9, 5] }
  - { name: Quill, team: blue, kind: archer, at: [11, 1], personality: sentry }
  - { name: Rook, team: blue, kind: rider, at: [14, 6], personality: aggressive }
  - { name: Sable, team: blue, kind: mage, at: [11, 6], personality: timid }
goals:
  - { kind: seize, team: red, at: [[14, 2]] }
