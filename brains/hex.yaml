# Hex mech tactics, for any game made with defineTactics. docs/tactics.md lists the facts.
#
# Shelter, exposure and opportunity alone make a brain that camps. The ranks keep it fighting:
# it shoots if any hex in reach allows it, and otherwise it advances.
turnwise: 2
name: hex
combine: mean
fallback: move

params:
  shelter: { value: 2.5, min: 0, max: 6 } # the pull of defensive ground
  caution: { value: 1, min: 0, max: 4 } # the dislike of foes that could strike it
  stealth: { value: 0.3, min: 0, max: 4 } # the dislike of being seen
  aggression: { value: 4.5, min: 0, max: 12 } # the pull of a vulnerable foe
  focus: { value: 0.1, min: 0, max: 3 } # the pull of a foe that allies have under fire
  menace: { value: 0.7, min: 0, max: 1 } # how far a foe that can do much counts for more
  standoff: { value: 0.3, min: 0, max: 8 } # the pull of a hex that keeps all foes at long range
  flanking: { value: 0, min: 0, max: 3 } # the pull of a hex away from friends
  haste: { value: 0.5, min: 0.05, max: 4 } # the pull of the foe, while none is in reach
  courtesy: { value: 3, min: 0, max: 6 } # the dislike of taking the only place that a friend can fire from
  duty: { value: 4, min: 0, max: 10 } # the pull of a goal's own hex
  healing: { value: 4, min: 0, max: 12 }
  teamwork: { value: 0.8, min: 0, max: 6 } # the pull of a foe that friends who have yet to act can finish
  cohesion: { value: 1.3, min: 0, max: 4 } # the pull of ground where its side is the stronger
  daring: { value: 0.1, min: 0, max: 1 } # the chance of losing the battle that a vital unit will run
  retreatBelow: { value: 0, min: 0, max: 1 } # the share of its HP under which it falls back

define:
  health: self.hp / self.maxHp
  stride: max(self.movement, 1)
  survives: cell.hazard < self.hp
  isSuicide: loss > 0 and loss > gain and (deathChance >= 0.5 or alliesHit > 0)
  # A vital unit leaves the deadly places to its friends, for as long as it has any.
  isReckless: battleRisk > params.daring and count(allies) > 1
  # It leaves a goal only for a blow that is worth more.
  isTruant: goalForgone > 0.5 and goalForgone > menace * effect and rescueChance == 0
  isWise: not (isSuicide or isReckless or isTruant)
  # Of two sure kills, it leaves the easier to a friend.
  bite: if(effect == 1, 1 + target.hpLeft / target.maxHp / 2, effect)
  # What decides the battle counts for more than any layer.
  stakes: 1 + 8 * (winChance + rescueChance)
  # One that could fight must not spend every turn undoing the same blow, or the battle would never end.
  isTreadmill: self.range > 0 and memory.lastAction == action and memory.lastTarget == target

  # For a recording that lacks these facts.
  gain: { of: "hitChance * harm * (foesHit - 2 * alliesHit) + healing", fallback: true }
  loss: { of: 0, fallback: true }
  deathChance: { of: 0, fallback: true }
  menace: { of: 1, fallback: true }
  goalShare: { of: 0, fallback: true }
  blockedShare: { of: 0, fallback: true }
  winChance: { of: 0, fallback: true }
  effect: { of: hitChance * harm, fallback: true }
  jointEffect: { of: effect, fallback: true }
  goalForgone: { of: 0, fallback: true }
  rescueChance: { of: 0, fallback: true }
  support: { of: 1, fallback: true }
  goalProgress: { of: 0, fallback: true }
  battleRisk: { of: 0, fallback: true }

  # The layers: what a hex is worth, whoever the target.
  shelter:
    of: 1 - cell.shelterCost / (2 * stride)
    weight: params.shelter
    say: ["Nearer to shelter here.", "Staying close to cover.", "Better ground this way."]
  exposure:
    of: 1 / (1 + cell.seenBy)
    weight: params.stealth * (2 - health)
    say: ["Fewer eyes on me here.", "Breaking their line of sight.", "They won't all see me here."]
  safety:
    of: 1 - cell.threats / (1 + cell.cover) / 6
    weight: 4 * params.caution
    say: ["Fewer of them can reach me here.", "Not walking into all those guns.", "Keeping to the edge of the fight."]
  spacing:
    of: 1 - cell.crowd
    weight: params.flanking
    say: ["Swinging wide.", "Spreading out.", "Taking my own line."]
  cohesion:
    of: support
    weight: if(count(allies) > 1, params.cohesion, 0)
    say: ["Staying with the lance.", "Not going in alone.", "Keeping formation."]
  footing: survives * (1 + params.duty * goalShare) * stakes / (1 + 10 * cell.hazard) / (1 + 20 * battleRisk)

rules:
  - name: win
    do: "*"
    rank: 3
    when: [winChance >= 0.9, survives]
    score: { odds: winChance, ease: 1 / (1 + cell.moveCost / 100) }
    say: ["This ends it!", "We have them now.", "It's over."]

  - name: retreat
    do: move
    rank: 2
    limit: 2 # or two timid sides would never finish
    when: [health < params.retreatBelow, cell.incoming < world.incomingHere]
    weight: footing
    score:
      shelter: shelter
      exposure: exposure
      safety: safety
    say: ["Armour's failing. Falling back!", "I can't take another hit!", "Pulling out!"]

  - name: shoot
    do: [attack, blast]
    rank: 1
    when: [not target.doomed, effect > 0, isWise]
    weight: footing * if(loss > 0, gain / (gain + loss), 1) / (1 + params.courtesy * blockedShare)
    score:
      shelter: shelter
      exposure: exposure
      safety: safety
      spacing: spacing
      cohesion: cohesion
      opportunity:
        of: bite * max(foesHit, 1) * lerp(1, menace, params.menace)
        weight: params.aggression
        say: ["{target.name} is vulnerable!", "This will hurt, {target.name}.", "Best shot is on {target.name}."]
      teamwork:
        of: jointEffect * jointEffect
        weight: params.teamwork
        say: ["Finish {target.name} after me!", "We can bring {target.name} down.", "Follow up on {target.name}!"]
      focus:
        of: target.pressure
        weight: params.focus
        say: ["All guns on {target.name}!", "Joining fire on {target.name}.", "Together, on {target.name}!"]
      standoff:
        of: min(cell.foeDistance / max(self.range, 1), 1)
        weight: params.standoff
        say: ["Keeping my distance.", "No need to get closer.", "Holding them at arm's length."]
      # Too light to outweigh anything: of two equal foes, it takes the nearer.
      nearness: { of: 1 / (1 + distance), weight: 0.001 }
    say: ["Firing on {target.name}.", "Engaging {target.name}.", "Target locked: {target.name}."]

  - name: repair
    do: heal
    rank: 1
    when: [self.range == 0 or target.hpLeft <= target.maxHp / 2, not isTreadmill, gain > loss, not isReckless]
    weight: footing
    score:
      shelter: shelter
      exposure: exposure
      safety: safety
      need:
        of: (1.01 - target.hpLeft / target.maxHp) * lerp(1, menace, params.menace)
        weight: params.healing
    say: ["Repairing {target.name}.", "Hold still, {target.name}.", "Patching that armour."]

  # Every step takes something off the walk to the foe, so it cannot dither.
  - name: advance
    do: move
    when: [cell.progress > 0, not isReckless]
    weight: footing * (1 + params.duty * goalProgress / stride)
    score:
      progress:
        of: cell.progress / stride
        weight: params.haste * if(self.range > 2, 1, 5) # with a short reach, it gains nothing by hanging back
        say: ["Closing in.", "Full speed ahead.", "Covering ground."]
      shelter: shelter
      exposure: exposure
      safety: safety
      spacing: spacing
      # Under fire, it is too late to wait for friends.
      cohesion:
        of: min(support, 0.7) # beyond that, it has friends enough
        weight: if(world.incomingHere == 0 and count(allies) > 1, 3 * params.cohesion, 0)
        say: ["Waiting for the others.", "Not going in alone.", "Keeping formation."]
    say: ["Advancing.", "Moving up.", "No shot. Pressing on."]

  - name: hold
    do: move
    rank: -1
    weight: footing
    score:
      shelter: shelter
      safety: { of: 1 / (1 + cell.threats), weight: "if(self.range == 0, 4, 0)" } # only the unarmed back away
      stillness: { of: cell.moveCost == 0, weight: 0.01 }
    say: ["Holding here.", "No way forward.", "Standing by."]

difficulty:
  # A decision tree: the first rule that applies is taken.
  easy:
    pick: first
    combine: product
    rules:
      - name: fall back
        do: move
        limit: 2
        when: [health < params.retreatBelow, cell.incoming < world.incomingHere]
        score: { danger: survives / (1 + cell.incoming + 100 * cell.hazard) }
        say: ["I'm hit! Falling back!", "I can't take any more!", "Pulling out!"]
      - name: shoot the weakest
        do: [attack, blast]
        when: [not target.doomed, hitChance * harm > 0, alliesHit == 0]
        prefer: { lowest: target.hpLeft }
        score: { effort: survives / (1 + cell.moveCost + 100 * cell.hazard) }
        say: ["Firing on {target.name}.", "{target.name} looks weakest.", "Got you, {target.name}."]
      - name: close in
        do: move
        when: cell.progress > 0
        score: { progress: survives * cell.progress / (1 + 100 * cell.hazard) }
        say: ["Advancing.", "Closing in.", "Here I come."]
  moderate: {}
  # Where a search is given, it plays its best options out.
  hard:
    lookahead:
      optional: true
      steps: 1200
      value: sum(allies, it.hp + 1) / sum(units, it.hp + 1) # a unit is worth more than its last HP

personality:
  timid:
    params: { caution: 3, stealth: 2, shelter: 4, retreatBelow: 0.5 }
  aggressive:
    params: { caution: 0.1, stealth: 0, shelter: 0.3, aggression: 8, standoff: 0, cohesion: 0, haste: 4 }
  flanker:
    params: { flanking: 2, cohesion: 0, haste: 1 }
  sniper:
    params: { standoff: 6, haste: 0.1 }
