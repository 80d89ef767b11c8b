# Only strikes back, once for each time that it is attacked. The game reports attacks with agent.observe.
turnwise: 2
name: avenger
pick: first
fallback: guard
rules:
  - name: strike back
    do: attack
    target: foe
    when: [target == memory.lastAttacker, harm > 0]
    score: { harm: harm }
    set: { lastAttacker: null }
    say: ["You started this, {target.name}.", "An eye for an eye, {target.name}."]
  - name: keep the peace
    do: guard
    say: ["Leave me be.", "I have no quarrel with you."]
