# Cover tactics, for any game made with defineTactics. docs/tactics.md lists the facts.
#
# Factors multiply, so 1 is neutral and 0 rules an option out. A position is marked out of 10, and each
# other layer reaches 1 at its best, which puts attacking, healing and retreating on one scale.
turnwise: 2
name: cover
fallback: move

params:
  caution: { value: 1.7, min: 0, max: 12 } # the dislike of incoming fire
  fear: { value: 2.8, min: 0, max: 8 } # how much more it dislikes fire that could kill it
  facing: { value: 0.25, min: 0, max: 0.9 } # the dislike of cover that is side-on to the foe
  spacing: { value: 0.1, min: 0, max: 1 } # the dislike of standing by friends
  thrift: { value: 0.05, min: 0, max: 0.9 } # the dislike of a long move
  flanking: { value: 1.1, min: 1, max: 4 } # what a flanking position is worth
  boldness: { value: 4.9, min: 0, max: 5 } # the mark of a flanked cell to fire from, where open ground has 5
  ranging: { value: 0.02, min: 0, max: 1 } # the dislike of each step off the ideal range
  height: { value: 0.03, min: 0, max: 0.9 } # the pull of high ground
  finishing: { value: 0.88, min: 0, max: 1 } # the pull of a foe with little HP left
  focus: { value: 0.08, min: 0, max: 0.95 } # the pull of a foe that allies have under fire
  menace: { value: 0.9, min: 0, max: 1 } # the pull of a foe that can do much
  courtesy: { value: 3, min: 0, max: 6 } # the dislike of taking the only place that a friend can fire from
  duty: { value: 4, min: 0, max: 10 } # the pull of a goal's own cell
  haste: { value: 0.5, min: 0.05, max: 4 } # the pull of the foe, while none is in reach
  grenade: { value: 0.35, min: 0, max: 2 } # what each foe in a blast is worth
  healing: { value: 1.6, min: 0, max: 4 }
  teamwork: { value: 0.7, min: 0, max: 6 } # the pull of a foe that friends who have yet to act can finish
  cohesion: { value: 1.5, min: 0, max: 4 } # the pull of ground where its side is the stronger
  daring: { value: 0.1, min: 0, max: 1 } # the chance of losing the battle that a vital unit will run
  retreatBelow: { value: 0, min: 0, max: 1 } # the share of its HP under which it falls back

define:
  health: self.hp / self.maxHp
  stride: max(self.movement, 1)
  survives: cell.hazard < self.hp
  isSuicide: loss > 0 and deathChance >= 0.5 and loss > gain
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
  fallChance: { of: 0, fallback: true }
  goalProgress: { of: 0, fallback: true }
  battleRisk: { of: 0, fallback: true }

  cover:
    # Full 2, half 1.5, in the open 1. One who fights hand to hand cannot help being flanked.
    of: if(cell.flanked and self.range > 1, 0, 1 + cell.cover / 2)
    say: ["Taking cover!", "This will stop a bullet.", "Getting behind something solid."]
  facing:
    of: lerp(1 - params.facing, 1, cell.coverFacing) # cover that is side-on is a step from being flanked
    say: ["They can't edge round me here.", "Watching my flank.", "Not getting caught side-on."]
  hazard:
    of: if(survives, 1 / (1 + 10 * cell.hazard), 0)
    say: ["Keeping out of the fire.", "Too hot over there.", "Staying clear of the flames."]
  safety:
    of: 1 / (1 + params.caution * (cell.incoming / self.hp + params.fear * fallChance) + 20 * battleRisk)
    say: ["Fewer guns on me here.", "Keeping my head down.", "Harder to hit me here."]
  clumping:
    of: 1 - params.spacing * cell.crowd
    say: ["Spreading out.", "Don't bunch up!", "One grenade won't get us all."]
  cohesion:
    of: if(count(allies) > 1, (1 + params.cohesion * support) / (1 + params.cohesion), 1)
    say: ["Staying with the squad.", "Not going in alone.", "Keeping in touch."]
  moveCost: 1 - params.thrift * cell.moveCost / stride
  goal:
    of: (1 + params.duty * goalShare) * stakes
    say: ["On the objective.", "Holding the objective.", "This is the spot."]
  room:
    of: 1 / (1 + params.courtesy * blockedShare)
    say: ["That spot's yours.", "Leaving you the angle.", "I'll take the other side."]

  need: (1.01 - target.hpLeft / target.maxHp) * lerp(1, 2 * menace / (1 + menace), params.menace)

  # The general layer: what a cell is worth, whoever the target.
  position:
    score:
      cover: cover
      facing: facing
      hazard: hazard
      safety: safety
      clumping: clumping
      cohesion: cohesion
      moveCost: moveCost
    curve: { points: [[0, 0], [2, 10]] }

  # The target layer: what a cell is worth for a shot at this target.
  angle:
    score:
      flank:
        of: if(flanking, params.flanking, 1)
        say:
          ["Flanking {target.name}!", "That cover won't help you, {target.name}.", "I have an angle on {target.name}."]
      range:
        of: 1 / (1 + params.ranging * offRange)
        say: ["A better range from here.", "This range suits me.", "Finding my range on {target.name}."]
      height:
        of: 1 + params.height * clamp(heightAdvantage, -1, 1)
        say: ["Height matters.", "Better elevation here.", "Not giving {target.name} the high ground."]
      scale: 1 / (params.flanking * (1 + params.height))

  # What the target is worth. Its cover and its distance tell through the chance to hit.
  prey:
    score:
      odds:
        of: hitChance
        say: ["Best odds are on {target.name}.", "Taking the surer shot.", "Lining up {target.name}."]
      weakness:
        of: 1 + params.finishing * (bite / hitChance - 1)
        say: ["This will hurt, {target.name}.", "{target.name} is vulnerable.", "Wearing {target.name} down."]
      teamwork:
        of: (1 + params.teamwork * jointEffect * jointEffect) / (1 + params.teamwork)
        say: ["Finish {target.name} after me!", "We can drop {target.name}.", "Follow up on {target.name}!"]
      focus:
        of: lerp(1 - params.focus, 1, target.pressure)
        say: ["Focus fire on {target.name}!", "Everyone on {target.name}!", "I'm with you, on {target.name}."]
      danger:
        of: lerp(1, 2 * menace / (1 + menace), params.menace)
        say: ["{target.name} is the real threat.", "{target.name} has to go.", "Big gun first."]
      trade:
        of: if(loss > 0, gain / (gain + loss), 1)
        say: ["This one can't hit back.", "No need to bleed for it.", "The cheaper shot."]

rules:
  - name: win
    do: "*"
    rank: 3
    when: [winChance >= 0.9, survives]
    score: { odds: winChance, ease: 1 / (1 + cell.moveCost / 100) }
    say: ["This ends it!", "We have them now.", "It's over."]

  - name: attack
    do: attack
    when: [not target.doomed, effect > 0, isWise, blockedShare < 0.5] # more would cost a friend a kill
    score: { position: position, angle: angle, prey: prey, goal: goal, room: room }
    say: ["Firing on {target.name}.", "Taking the shot.", "Engaging {target.name}."]

  # A flanked cell has no position to speak of, but a good enough shot makes up for it.
  - name: stand and fight
    do: attack
    when: [cell.flanked, not target.doomed, effect > 0, isWise, blockedShare < 0.5]
    weight: params.boldness
    score:
      hazard: hazard
      safety: safety
      clumping: clumping
      cohesion: cohesion
      moveCost: moveCost
      angle: angle
      prey: prey
      goal: goal
      room: room
    say: ["Nowhere to hide. Firing!", "Flanked, but still shooting!", "You first, {target.name}."]

  - name: grenade
    do: blast
    when: [not target.doomed, foesHit > 1 or targetCover > 0 or harm == 1, gain > loss, isWise]
    score:
      position: position
      goal: goal
      catch:
        of: params.grenade * (foesHit - 2 * alliesHit)
        say: ["Frag out!", "Grenade, on {target.name}!", "Catch!"]
    say: ["Fire in the hole!", "Grenade out!", "Heads down!"]

  - name: heal
    do: heal
    when: [healing > 0, not isTreadmill, "target.maxHp - target.hpLeft >= min(healing, target.maxHp / 2)"]
    weight: params.healing
    score:
      position: position
      need: need
      goal: goal
    say: ["Patching up {target.name}.", "Medkit, here.", "This will sting."]

  - name: retreat
    do: move
    limit: 2 # or two timid sides would never finish
    when: [health < params.retreatBelow, cell.incoming < world.incomingHere]
    weight: 4
    score:
      position: position
      escape: 1 - cell.incoming / world.incomingHere
      wounds: 1 - health
    say: ["I'm hit! Falling back!", "Too much fire. Pulling out!", "Cover me, I'm hurt!"]

  # The only shots left are from a cell that a friend needs or, with no boldness, a flanked one.
  - name: last resort
    do: attack
    rank: -1
    when: [not target.doomed, effect > 0, isWise]
    score: { hazard: hazard, safety: safety, moveCost: moveCost, angle: angle, prey: prey, goal: goal, room: room }
    say: ["No other angle. Firing!", "I need this spot.", "You first, {target.name}."]

  # No other shot is open, as for a mortar, so any blast that spares its friends will do.
  - name: shell
    do: blast
    rank: -2
    when: [not target.doomed, effect > 0, alliesHit == 0 or gain > 2 * loss, isWise]
    score: { hazard: hazard, safety: safety, moveCost: moveCost, prey: prey, goal: goal }
    say: ["Shelling {target.name}.", "Incoming, {target.name}!", "Round away!"]

  # Every cell beside the hurt is flanked, or the unit has no weapon and so nothing better to do.
  - name: first aid
    do: heal
    rank: -2
    when: [self.range == 0 or target.hpLeft <= target.maxHp / 2, gain > loss]
    score: { hazard: hazard, safety: safety, moveCost: moveCost, need: need, goal: goal }
    say: ["Patching up {target.name}.", "Hold still.", "This will sting."]

  # Every step takes something off the walk to the foe, so it cannot dither.
  - name: advance
    do: move
    rank: -3
    when: [cell.progress > 0, not isReckless]
    score:
      progress:
        of: 1 + (params.haste * cell.progress + params.duty * goalProgress) / stride
        say: ["Closing in.", "On the double!", "Covering ground."]
      cover:
        of: 1 + cell.cover / 2 # never 0, or a flanked corridor would stop it for good
        say: ["Moving from cover to cover.", "Making for that cover.", "Staying low."]
      facing: facing
      hazard: hazard
      safety: safety
      clumping: clumping
      cohesion: cohesion
      goal: goal
    say: ["Moving up.", "Advancing.", "No shot. Pressing on."]

  - name: hold
    do: move
    rank: -4
    score: { cover: cover, facing: facing, hazard: hazard, safety: safety, moveCost: moveCost, goal: goal }
    say: ["Holding here.", "No way forward.", "Standing by."]

difficulty:
  # A decision tree: the first rule that applies is taken.
  easy:
    pick: first
    define:
      effort: survives / (1 + cell.moveCost + 100 * cell.hazard)
    rules:
      - name: fall back
        do: move
        limit: 2
        when: [health < params.retreatBelow, cell.incoming < world.incomingHere]
        score: { danger: survives / (1 + cell.incoming + 100 * cell.hazard) }
        say: ["I'm hit! Falling back!", "I can't take any more!", "Pulling out!"]
      - name: throw at a crowd
        do: blast
        when: [not target.doomed, foesHit > 1, alliesHit == 0]
        score: { effort: effort }
        say: ["Grenade out!", "Catch!", "Heads down!"]
      - name: shoot the weakest
        do: attack
        when: [not target.doomed, hitChance * harm > 0]
        prefer: { lowest: target.hpLeft }
        score: { effort: effort }
        say: ["Firing on {target.name}.", "{target.name} looks weakest.", "Got you, {target.name}."]
      - name: shell
        do: blast
        when: [not target.doomed, hitChance * harm > 0, alliesHit == 0]
        score: { effort: effort }
        say: ["Shelling {target.name}.", "Incoming, {target.name}!", "Round away!"]
      - name: patch up
        do: heal
        when: target.hpLeft <= target.maxHp / 2
        score: { effort: effort }
        say: ["Patching up {target.name}.", "Medkit, here.", "This will sting."]
      - name: close in
        do: move
        when: cell.progress > 0
        score: { progress: survives * cell.progress / (1 + 100 * cell.hazard) }
        say: ["Advancing.", "Closing in.", "Here I come."]
  moderate: {}
  # Where a search is given, it plays its best options out. Dice are loud here, so it tries only a few.
  hard:
    lookahead:
      optional: true
      steps: 450
      depth: 3
      candidates: 5
      value: sum(allies, it.hp + 3) / sum(units, it.hp + 3) # a unit is worth more than its last HP

personality:
  timid:
    params: { caution: 10, boldness: 0, haste: 0.1, healing: 3, retreatBelow: 0.5 }
  aggressive:
    params: { caution: 0, cohesion: 0, thrift: 0, finishing: 1, haste: 4, grenade: 1.2, healing: 0.5 }
  flanker:
    params: { flanking: 4, cohesion: 0, thrift: 0, spacing: 0.6 }
  sniper:
    params: { ranging: 0.5, height: 0.6, thrift: 0.3, haste: 0.1 }
