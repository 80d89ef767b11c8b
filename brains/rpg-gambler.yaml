# Heals when it is dying, but sometimes gambles on a kill.
turnwise: 2
name: gambler
pick: first
fallback: guard
params:
  dying: { value: 0.3, min: 0, max: 1 }
  daring: { value: 0.3, min: 0, max: 1 }
rules:
  - name: gamble on a kill
    do: attack
    target: foe
    when: [self.hpShare < params.dying, damage >= target.hp]
    prefer: { highest: harm }
    chance: params.daring
    say: ["You or me, {target.name}!", "All or nothing!"]
  - name: heal when dying
    do: [heal, healItem]
    target: self
    when: self.hpShare < params.dying
    prefer: { highest: restored }
    say: ["Too close!", "I'm not done yet."]
  - name: attack anyone
    do: attack
    target: foe
    when: harm > 0
    aim: weighted
    say: ["Feeling lucky, {target.name}?", "Your turn, {target.name}."]
