# Sides that take turns with all their units, for any game made with defineTactics. docs/tactics.md lists the facts.
#
# Every option is weighed on one scale, in worth: what it wins, what it costs, and what the foes could do next.
# A factor is 1 where nothing is won or lost against the unit's safest move. So scores compare across units,
# and where a side chooses who acts next, its best attack goes first.
turnwise: 2
name: army
fallback: move

params:
  aggression: { value: 1, min: 0.2, max: 3 } # the pull of the worth that it takes
  thrift: { value: 0.8, min: 0, max: 3 } # the dislike of blows struck back, friends hurt and items spent
  caution: { value: 0.65, min: 0, max: 2 } # the dislike of what the foes could do next
  sharing: { value: 0.9, min: 0, max: 1 } # how far it trusts foes to spread their blows over its friends
  defiance: { value: 0.8, min: 0, max: 1 } # the pull of ground on which its counters would hurt
  teamwork: { value: 1, min: 0, max: 3 } # the pull of a kill that friends can finish
  finishing: { value: 0.6, min: 0, max: 2 } # the pull of a foe that is already hurt
  formation: { value: 0.15, min: 0, max: 0.6 } # what standing beside a friend is worth, in average units
  cohesion: { value: 0, min: 0, max: 2 } # the dislike of ground where its side is the weaker, for wide maps
  courtesy: { value: 1, min: 0, max: 3 } # the dislike of taking the only cell that a friend can strike from
  loyalty: { value: 3, min: 0, max: 10 } # what it is worth to take a vital friend out of danger, in average units
  duty: { value: 0.8, min: 0, max: 4 } # the pull of goals
  haste: { value: 0.18, min: 0.01, max: 1 } # what a full move toward the foe is worth, in average units
  leading: { value: 0.6, min: 0, max: 1 } # the share of that haste that a vital unit has, while it has friends
  healing: { value: 1.6, min: 0, max: 3 }
  restBelow: { value: 0.45, min: 0, max: 1 } # the share of its HP under which it makes for a healing cell
  patience: { value: 3, min: 1, max: 12 } # the idle turns that halve its caution
  waits: 0 # 1 to hold its post until provoked

memory: { idle: 0, provoked: false }

define:
  scale: 4 * world.meanWorth
  health: self.hp / self.maxHp
  stride: max(self.fullMovement, 1)
  survives: cell.hazard < self.hp
  commands: self.isVital and count(allies) > 1
  # Caution wears off, or two careful sides would face each other for ever. A commander's lasts far longer.
  boredom: memory.idle / params.patience / if(commands, 8, 1)
  care: 1 / (1 + boredom * boredom)
  wariness: care * max(params.caution, self.isVital)
  # Foes pick the unit that they can kill, and a vital one above all.
  singledOut: if(self.isVital, 1, lerp(1, max(cell.attention, cell.deathChance), params.sharing) * (1 + outnumbered))
  # Below 0 where friends could avenge it.
  outnumbered: if(params.cohesion > 0, params.cohesion * (0.5 - cell.control), 0)
  resting: world.canRecover and health < params.restBelow and boredom < 2 # a foe may sit on the only healing cell
  # What a full move is worth: toward a healing cell, its goal or the foe. A far goal is never worth a rash step.
  toRest: params.healing * self.worth * (1 - health) / 4
  toGoal: params.duty * min(world.goalWorth, 2 * world.meanWorth) / (1 + world.goalTurns)
  toFoe: params.haste * world.meanWorth * if(commands, params.leading, 1)
  urge: if(resting, toRest * cell.healingProgress, if(world.goal, max(toGoal, toFoe), toFoe) * cell.progress) / stride
  holdsPost: >-
    params.waits > 0 and not memory.provoked and not memory.lastAttacker and self.hp >= self.maxHp
    and world.incomingHere == 0
  # A lord may yet step out of danger, but a goal cannot.
  saved: >-
    if(world.isGoalAtStake, max(rescueChance, winChance) * world.battleWorth,
    rescueChance * params.loyalty * world.meanWorth)
  isSuicide: care * deathChance >= 0.5 and loss > gain + jointGain

  # The layers: what a cell is worth, whatever is done there.
  safety:
    of: (scale + wariness * world.leastRisk) / (scale + wariness * singledOut * risk)
    say: ["Better here than there.", "This is better ground.", "I like my chances here."]
  bristle:
    of: 1 + wariness * params.defiance * cell.retaliation * cell.attention / scale
    say: ["Let them come!", "Come and try me.", "They'll pay for every step."]
  footing:
    of: 1 / (1 + 2 * cell.toll / scale)
    say: ["Mind the ground.", "Not that way.", "I'll go round."]
  room:
    of: 1 / (1 + params.courtesy * cell.blocking / scale)
    say: ["I'll leave you room.", "That place is yours.", "Take the other side!"]
  ranks:
    of: (1 + care * params.formation * cell.crowd / 4) / (1 + max(outnumbered, 0) * self.worth / 2 / scale)
    say: ["Shoulder to shoulder!", "Stay together.", "Close ranks!"]
  prize:
    of: 1 + params.duty * cell.goalWorth / scale
    say: ["This ground is ours!", "I have it.", "Here I stand."]
  rest:
    of: 1 + params.healing * cell.recovery / scale
    say: ["I must bind these wounds.", "A moment's rest.", "I'll mend here."]
  rescue:
    of: 1 + saved / scale
    say: ["You shall not pass!", "Not while I stand.", "Over my body!"]
  position:
    score: { safety: safety, bristle: bristle, footing: footing, room: room, ranks: ranks, prize: prize, rest: rest }

  cost:
    of: 1 / (1 + params.thrift * if(deathChance > 0, care, 1) * loss / scale)
    say: ["This will cost me little.", "{target.name} can't answer this.", "No need to bleed for it."]
  # Acting is worth a full move toward the foe, so that no unit walks past a fight.
  engaged: 1 + params.haste * world.meanWorth / scale

rules:
  # Whatever foes could do to it there, they will not get the turn.
  - name: win
    do: move
    rank: 1
    when: [winChance == 1, survives]
    say: ["The day is ours!", "It is done.", "Victory!"]

  - name: attack
    do: [attack, blast]
    when: [survives, gain > 0, gain > loss or alliesHit == 0, not isSuicide]
    score:
      blow:
        of: 1 + params.aggression * (gain + followUp) / scale
        say: ["Yield, {target.name}!", "This one will tell, {target.name}.", "Your guard is open, {target.name}."]
      finishing:
        of: 1 + params.finishing * gain * (1 - target.hpLeft / target.maxHp) / scale
        say: ["You're bleeding, {target.name}.", "{target.name} is failing!", "No rest for you, {target.name}."]
      teamwork:
        of: 1 + params.teamwork * jointGain / scale
        say: ["Together, on {target.name}!", "Finish {target.name} after me!", "Surround {target.name}!"]
      cost: cost
      position: position
      rescue: rescue
      engaged: engaged
    set: { idle: 0, provoked: true }
    say: ["Have at you, {target.name}!", "Defend yourself, {target.name}!", "To arms!"]

  - name: heal
    do: heal
    when: [survives, gain > loss]
    score:
      need:
        of: 1 + params.healing * (gain + followUp) / scale
        say: ["Hold still, {target.name}.", "You'll not fall today, {target.name}.", "Take heart, {target.name}."]
      cost: cost
      position: position
      rescue: rescue
      engaged: engaged
    say: ["Let me see that wound.", "Be whole, {target.name}.", "This will ease it."]

  - name: march
    do: move
    when: [not holdsPost, survives]
    score:
      progress:
        of: 1 + urge / scale
        say: ["Forward!", "On the march.", "Close the gap!"]
      position: position
      rescue: rescue
      ease: 1 / (1 + cell.moveCost / 100000) # of two equal cells, the nearer
    set:
      idle: { of: memory.idle + (cell.progress < stride / 2 and cell.goalWorth == 0) }
      provoked: { of: params.waits > 0 }
    say: ["Hold the line.", "Steady, now.", "Form up."]

  - name: hold the post
    do: move
    when: [holdsPost, cell.moveCost == 0]
    say: ["None shall pass.", "I keep my post.", "All quiet."]

difficulty:
  # A decision tree: the first rule that applies is taken. It gives no thought to what comes back.
  easy:
    pick: first
    define:
      effort: survives / (1 + cell.moveCost + 100 * cell.hazard)
    rules:
      - name: win
        do: move
        when: winChance == 1
        say: ["The day is ours!", "It is done.", "Victory!"]
      - name: strike the weakest
        do: [attack, blast]
        when: [survives, not target.doomed, foesHit > 0, alliesHit == 0]
        prefer: { lowest: target.hpLeft }
        score: { effort: effort }
        set: { provoked: true }
        say: ["Have at you, {target.name}!", "{target.name} looks weakest.", "Charge!"]
      - name: tend the hurt
        do: heal
        when: [target.hpLeft <= target.maxHp / 2, gain > loss]
        score: { effort: effort }
        say: ["Let me see that wound.", "Be whole, {target.name}.", "This will ease it."]
      - name: close in
        do: move
        when: [not holdsPost, cell.progress > 0]
        score: { progress: survives * cell.progress / (1 + 100 * cell.hazard) }
        say: ["Forward!", "On the march.", "Here I come."]
  moderate: {}
  # Where a search is given, it plays its best options out.
  hard:
    lookahead:
      optional: true
      steps: 72
      candidates: 3
      depth: 2
      random: 0
      # Under fog, losing sight of a foe would count as a kill, so there only a won or lost battle tells.
      value: >-
        if(world.hasFog, 0.5,
        sum(allies, it.worth * (1 + it.hp / it.maxHp)) / sum(units, it.worth * (1 + it.hp / it.maxHp)))

personality:
  timid:
    params: { caution: 1.2, thrift: 1.5, sharing: 0.2, restBelow: 0.6, patience: 6 }
  aggressive:
    params: { aggression: 1.5, caution: 0.15, thrift: 0.4, haste: 0.5, formation: 0, restBelow: 0 }
  # It stays where it is until it can strike a foe, a foe could strike it, or it is hurt.
  sentry:
    params: { waits: 1 }
