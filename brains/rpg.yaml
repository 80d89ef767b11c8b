# The weighted RPG brain. Every useful move gets a score, and better scores are drawn more often.
# To change it, start a file with "extends: rpg". docs/rpg.md lists the facts that it reads.
turnwise: 1
name: rpg
pick: softmax
combine: lerp
bounds: [3, 30]
fallback: guard

# 0 is a fair draw among the useful moves, and 1 is a sound player.
intelligence: params.wits * lerp(params.earlyWits, 1, world.progress) * roleWits

params:
  wits: { value: 1, min: 0, max: 5 }
  # What multiplies wits at the start of the game, for the player's ally, and for a boss.
  earlyWits: 0.4
  allyWits: 2
  bossWits: 1.5
  # What a status and a cure are worth, where felling a foe is 1.
  statusWorth: { value: 0.4, min: 0, max: 1 }
  cureWorth: { value: 0.35, min: 0, max: 1 }
  # The share of its score that a skill loses if it takes all the MP that is left.
  frugality: { value: 0.15, min: 0, max: 0.9 }
  healWeight: { value: 1, min: 0.2, max: 3 }
  reviveWeight: { value: 1, min: 0.2, max: 3 }
  guardWeight: { value: 0.25, min: 0, max: 1 }
  itemWeight: { value: 0.9, min: 0.2, max: 2 }

difficulty:
  easy: { params: { wits: 0.15 } }
  moderate: {}
  hard: { params: { wits: 5 } }

personality:
  balanced: {}
  aggressive:
    strategy: { attack: 1.3, heal: 0.7, revive: 0.8, cure: 0.7, guard: 0.3 }
  defensive:
    strategy: { attack: 0.85, guard: 2.2, buff: 1.25, debuff: 1.25, heal: 1.1 }
  healer:
    strategy: { attack: 0.85, heal: 1.45, revive: 1.3, cure: 1.4 }

define:
  roleWits: if(self.role == "boss", params.bossWits, if(self.role == "ally", params.allyWits, 1))
  liking: action.weight * (1 - params.frugality * action.costShare)
  # A status is worth most on someone who will be around to feel it.
  lasting: impact * params.statusWorth * target.hpShare
  blow: harm + lasting
  remedy: cured * params.cureWorth
  wound: 1 - target.hpShare
  thrift: restored / healing
  need: wound * wound
  relief: restored / target.maxHp
  losses:
    of: count(fallen) / (count(fallen) + count(allies))
    curve: { to: 0.4 }

rules:
  - name: attack
    each: attack
    target: foe
    when: [not action.isItem, blow > 0]
    weight: liking
    score: { blow: blow }
    say: ["Take this, {target.name}!", "{action.name}!", "You're open, {target.name}!"]

  - name: heal
    each: heal
    target: ally
    when: [not action.isItem, restored > 0]
    weight: liking * params.healWeight
    score:
      thrift: thrift
      need: { of: need, weight: 2 }
      relief: relief
    say: ["This will close the wound.", "Nobody falls today.", "{action.name}!"]

  - name: revive
    each: revive
    target: fallen
    when: not action.isItem
    weight: liking * params.reviveWeight
    score: { losses: losses }
    say: ["On your feet, {target.name}!", "We still need you, {target.name}."]

  - name: buff
    each: buff
    target: ally
    when: [not action.isItem, impact > 0]
    weight: liking
    score: { lasting: lasting }
    say: ["This will give us an edge.", "{action.name}! Now we're ready."]

  - name: debuff
    each: debuff
    target: foe
    when: [not action.isItem, impact > 0]
    weight: liking
    score: { lasting: lasting }
    say: ["Not so tough now, {target.name}.", "Let's soften you up, {target.name}."]

  - name: inflict
    each: inflict
    target: foe
    when: [not action.isItem, impact > 0]
    weight: liking
    score: { lasting: lasting }
    say: ["A little gift for you, {target.name}.", "Try to fight through this, {target.name}."]

  - name: cure
    each: cure
    target: ally
    when: [not action.isItem, cured > 0]
    weight: liking
    score: { remedy: remedy }
    say: ["Let's be rid of that.", "Good as new."]

  # Guarding buys time for the others, so the last one standing fights on.
  - name: guard
    each: guard
    when: [not action.isItem, self.hpShare < 1, count(allies) > 1]
    weight: liking * params.guardWeight
    score: { danger: 1 - self.hpShare }
    say: ["Cover me!", "I can't take much more."]

  # The kit cannot tell what these do, so each counts as a middling move. Its weight says otherwise.
  - name: special
    each: special
    when: not action.isItem
    weight: liking
    score: { guess: 0.25 }
    say: ["Watch this!", "{action.name}!"]

  # "do" makes the whole bag one entry in the draw. Which item to use is drawn second.
  - name: use an item
    do: item
    when: restored > 0 or remedy + blow > 0 or action.kind == "special" or action.kind == "guard"
    weight: action.weight * params.itemWeight * if(action.kind == "heal", params.healWeight, 1)
    combine: product
    score:
      healing:
        weight: action.kind == "heal"
        combine: lerp
        score:
          thrift: thrift
          need: { of: need, weight: 2 }
          relief: relief
      effect:
        weight: action.kind != "heal"
        combine: lerp
        score: { worth: remedy + blow }
    say: ["I was saving this {action.name}.", "Time for the {action.name}."]

  - name: revive with an item
    do: revive
    target: fallen
    when: action.isItem
    weight: action.weight * params.itemWeight * params.reviveWeight
    score: { losses: losses }
    say: ["Come back to us, {target.name}!", "This {action.name} is for you, {target.name}."]
