# The stock army brain, with its Easy, Moderate and Hard, in a bandit's voice. Save it, and the page reloads.
turnwise: 2
name: bandits
extends: army

params:
  haste: 0.3 # they have come to cross, not to lurk

rules:
  - name: attack
    say: ["Have at you, {target.name}!", "Your purse, {target.name}!"]
  - name: heal
    say: ["Chew on this, {target.name}.", "Hold still."]
