# A boss with a rotation, two actions a turn, a phase change and a charge-then-strike combo.
# It needs the fact world.round, and skills tagged "enrage", "charge" and "finisher".
turnwise: 2
name: boss
pick: cycle
fallback: guard
params:
  rageBelow: { value: 0.5, min: 0, max: 1 }
memory: { phase: 1, chargedIn: -1 }
rules:
  # The higher ranks interrupt the rotation, which then goes on where it left off.
  - name: change phase
    rank: 2
    do: enrage
    when: [memory.phase == 1, self.hpShare <= params.rageBelow]
    set: { phase: 2 }
    say: ["Enough! Now you will see my true strength!"]
  # Never in the round of the charge, so that the party has its warning.
  - name: unleash
    rank: 1
    do: finisher
    target: foe
    when: [memory.chargedIn >= 0, world.round > memory.chargedIn]
    score: { harm: harm }
    set: { chargedIn: -1 }
    say: ["{action.name}!", "Too late to run!"]

  - name: maul the weakest
    do: attack
    target: foe
    when: [isPlain, not action.isArea, harm > 0]
    prefer: { lowest: target.hp }
    score: { harm: harm }
    say: ["You first, {target.name}.", "I smell your fear, {target.name}."]
  - name: curse
    do: [debuff, inflict]
    target: foe
    when: [memory.phase == 1, impact > 0]
    aim: weighted
    say: ["Tremble, {target.name}!", "Kneel, {target.name}!"]
  - name: sweep
    do: attack
    target: foe
    when: [isPlain, action.isArea, harm > 0]
    limit: { turn: 1 }
    say: ["All of you, out of my sight!", "There is nowhere to hide."]
  - name: lash out
    do: attack
    target: foe
    when: [isPlain, not action.isArea, harm > 0]
    aim: weighted
    say: ["And you, {target.name}!", "Did you think I had forgotten you, {target.name}?"]
  - name: charge
    do: charge
    when: memory.phase == 2
    cooldown: 2
    set: { chargedIn: { of: world.round } }
    say: ["Brace yourselves, if you can...", "The air begins to burn..."]
define:
  isPlain: action != "finisher" and not has(action.tags, "finisher")
