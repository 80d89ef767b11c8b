# Attacks only a foe that is nearly dead.
turnwise: 2
name: executioner
pick: first
fallback: guard
params:
  nearlyDead: { value: 0.3, min: 0, max: 1 }
rules:
  - name: finish off
    do: attack
    target: foe
    when: [target.hpShare < params.nearlyDead, harm > 0]
    prefer: { lowest: target.hp }
    score: { harm: harm }
    say: ["Your time is up, {target.name}.", "I have been waiting for you, {target.name}."]
  - name: wait
    do: guard
    say: ["Not yet.", "I can wait."]
