# With no map, each seed has a fair one of its own.
turnwise: 1
game: hex
name: In the fog
fog: true
