# The stock cover brain, with its Easy, Moderate and Hard, recast for bows and swords. Edit it and reload the page.
turnwise: 2
name: bandits
extends: cover

params:
  haste: 1 # they have come to cross, not to lurk

define:
  cover:
    of: 1 + cell.cover / 2
    say: ["Into cover!", "Let them shoot at this.", "Out of the open!"]
  safety:
    of: 1 / (1 + params.caution * cell.incoming / self.hp)
    say: ["Fewer arrows here.", "Heads down!"]
  clumping: 1 # nothing here explodes

rules:
  - name: attack
    say: ["Have at you, {target.name}!", "This one is for {target.name}."]
  - name: heal
    say: ["Chew on this, {target.name}.", "Hold still."]
