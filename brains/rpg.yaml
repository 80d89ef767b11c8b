# The weighted RPG brain. Every useful move gets a score, and better scores are drawn more often.
# To change it, start a file with "extends: rpg". docs/rpg.md lists the facts that it reads.
turnwise: 2
name: rpg
pick: softmax
combine: lerp
bounds: [0.3, 3]
fallback: guard

# 0 is a fair draw among the useful moves, 1 is careless, and 30 nearly always takes the best score.
intelligence: params.wits * lerp(params.earlyWits, 1, world.progress) * roleWits

params:
  wits: { value: 6, min: 0, max: 30 }
  # What multiplies wits at the start of the game, for the player's ally, and for a boss.
  earlyWits: 0.4
  allyWits: 2
  bossWits: 1.5
  # How much it cares for statuses and cures. At these values it takes them for what the kit says they are worth.
  statusWorth: { value: 0.35, min: 0, max: 1 }
  cureWorth: { value: 0.3, min: 0, max: 1 }
  healWeight: { value: 1, min: 0.2, max: 3 }
  reviveWeight: { value: 1, min: 0.2, max: 3 }
  guardWeight: { value: 0.5, min: 0, max: 1 }
  itemWeight: { value: 0.98, min: 0.2, max: 2 }

difficulty:
  easy:
    params: { wits: 1 }
    define: { judgement: glance }
  moderate: {}
  # Where a search is given, it plays its three best moves out. Dice are loud here, so few moves and many playouts.
  hard:
    params: { wits: 30 }
    lookahead:
      optional: true
      steps: 1300
      candidates: 3
      depth: 10
      random: 0
      value: sum(allies, 0.5 + it.hpShare) / sum(units, 0.5 + it.hpShare)

personality:
  balanced: {}
  aggressive:
    strategy: { attack: 1.2, attackItem: 1.2, heal: 0.8, healItem: 0.8, cure: 0.7, cureItem: 0.7, guard: 0.3 }
  defensive:
    strategy: { attack: 0.85, guard: 2.2, buff: 1.25, debuff: 1.25, heal: 1.1, healItem: 1.1 }
  healer:
    strategy: { attack: 0.85, heal: 1.45, healItem: 1.3, revive: 1.3, reviveItem: 1.3, cure: 1.4 }

define:
  roleWits: if(self.role == "boss", params.bossWits, if(self.role == "ally", params.allyWits, 1))
  # The fact "merit" is a move's net gain in the kit's forecast, where the best on offer is 1. So intelligence means the
  # same against a rat and a dragon. A situation that has no forecast among its facts is judged at a glance.
  judgement: merit
  merit: { of: glance, fallback: true }
  friendDeathChance: { of: 0, fallback: true }

  # Easy judges at a glance: by the size of a blow or a wound, whoever has it and whatever it costs.
  glance: if(restored, (thrift + 2 * need + relief) / 4, if(target.alive, use, losses))
  use: if(cured, remedy, blow)
  blow: if(harm, harm, 0) + lasting
  lasting: impact * 0.35
  remedy: cured * 0.3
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
    when: merit > 0
    weight: action.weight
    score: { merit: judgement }
    say: ["Take this, {target.name}!", "{action.name}!", "You're open, {target.name}!"]

  - name: heal
    each: heal
    when: [merit > 0, restored != 0, friendDeathChance == 0]
    weight: action.weight * params.healWeight
    score: { merit: judgement }
    say: ["This will close the wound.", "Nobody falls today.", "{action.name}!"]

  - name: revive
    each: revive
    target: fallen
    when: merit > 0
    weight: action.weight * params.reviveWeight
    score: { merit: judgement }
    say: ["On your feet, {target.name}!", "We still need you, {target.name}."]

  - name: buff
    each: buff
    target: ally
    when: merit > 0
    weight: action.weight
    score: { merit: judgement * (params.statusWorth / 0.35) }
    say: ["This will give us an edge.", "{action.name}! Now we're ready."]

  - name: debuff
    each: debuff
    target: foe
    when: merit > 0
    weight: action.weight
    score: { merit: judgement * (params.statusWorth / 0.35) }
    say: ["Not so tough now, {target.name}.", "Let's soften you up, {target.name}."]

  - name: inflict
    each: inflict
    target: foe
    when: merit > 0
    weight: action.weight
    score: { merit: judgement * (params.statusWorth / 0.35) }
    say: ["A little gift for you, {target.name}.", "Try to fight through this, {target.name}."]

  - name: cure
    each: cure
    when: [cured > 0, restored == 0, merit > 0]
    weight: action.weight
    score: { merit: judgement * (params.cureWorth / 0.3) }
    say: ["Let's be rid of that.", "Good as new."]

  # Guarding buys time for the others, so the last one standing fights on.
  - name: guard
    each: guard
    when: [self.hpShare < 1, count(allies) > 1]
    weight: action.weight * params.guardWeight
    score: { danger: 1 - self.hpShare }
    say: ["Cover me!", "I can't take much more."]

  - name: special
    each: special
    when: merit > 0
    weight: action.weight
    score: { merit: judgement * (params.statusWorth / 0.35) }
    say: ["Watch this!", "{action.name}!"]

  # Items are drawn in two steps. "do" makes one entry however full the bag is, and the item is drawn second.
  - name: heal with an item
    do: healItem
    when: [merit > 0, restored != 0, friendDeathChance == 0]
    weight: action.weight * (params.itemWeight * params.healWeight)
    score: { merit: judgement }
    say: ["I was saving this {action.name}.", "Time for the {action.name}."]

  - name: revive with an item
    do: reviveItem
    target: fallen
    when: merit > 0
    weight: action.weight * (params.itemWeight * params.reviveWeight)
    score: { merit: judgement }
    say: ["Come back to us, {target.name}!", "This {action.name} is for you, {target.name}."]

  - name: use another item
    do: [attackItem, buffItem, debuffItem, inflictItem, cureItem, guardItem, specialItem]
    when: merit > 0
    weight: action.weight * params.itemWeight
    score: { merit: judgement }
    say: ["Let's see what this {action.name} can do.", "Good thing I brought the {action.name}."]
