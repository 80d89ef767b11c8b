# A player of gen9 random battles. Nearly all of its skill is one question, asked of every move and every switch:
# if this Pokémon then trades blows with the foe until one falls, what will it have cost us to be rid of that foe?
#
# HP, damage and costs are all in health bars: 1 is a Pokémon's full HP. `fighter` is ours that is on the field once
# the choice is made. Names that are not defined here are facts, listed in facts.ts and docs/showdown.md.
turnwise: 2
name: showdown
pick: best
fallback: move

difficulty:
  easy: { pick: softmax, intelligence: 15 }
  moderate: { pick: softmax, intelligence: 50 }
  hard: { pick: best }

params:
  # What things are worth, in health bars.
  life: { value: 0.35, min: 0, max: 1 } # still standing, on top of the HP left
  attackStage: { value: 0.3, min: 0, max: 0.5 } # a stat stage carried on to the next foe, at full HP
  speedStage: { value: 0.26, min: 0, max: 0.5 }
  defenceStage: { value: 0.08, min: 0, max: 0.2 }
  foeStatus: { value: 0.25, min: 0, max: 0.6 } # leaving a healthy foe burnt, poisoned, paralysed or asleep

  # What it costs the team to finish a foe that our fighter could not.
  entryCost: { value: 0.1, min: 0, max: 0.5 } # by rule of thumb: this much,
  barCost: { value: 1.05, min: 0.3, max: 1.8 } # and this for each bar that the foe has left
  trustInBench: { value: 0.47, min: 0, max: 1 } # how far a look at the bench replaces the rule of thumb
  pivotCost: { value: 0.08, min: 0, max: 0.5 } # more, when we leave by U-turn or the like

  # What to expect of the foe.
  caution: { value: 1, min: 0.85, max: 1.25 } # multiplies its damage
  sleepTurns: { value: 1.8, min: 0.5, max: 2.5 }
  greed: { value: 0.4, min: 0, max: 0.9 } # the chance that one that has just set up unhurt does so again

  # Nudges, as shares of an option's score. 0.1 is worth a little under half a health bar.
  progress: { value: 0.02, min: 0, max: 0.1 }
  missCost: { value: 0.18, min: 0, max: 0.5 }
  teraCost: { value: 0.022, min: 0, max: 0.06 } # for each Pokémon that could still use it later
  switchCost: { value: 0.025, min: 0, max: 0.12 }
  hazards: { value: 0.015, min: 0, max: 0.04 } # for each Pokémon that has yet to come in
  screens: { value: 0.025, min: 0, max: 0.08 } # for each Pokémon left to shelter, up to three
  revival: { value: 0.18, min: 0, max: 0.4 }

define:
  # 1. This turn: who moves first, and does either fall?
  faster: if(self.speed == world.foeSpeed, 0.5, (self.speed > world.foeSpeed) != world.trickRoom)
  first: if(fighter != self or priority < 0, 0, if(priority > 0, 1, faster))
  awake: if(self.status == "slp", clamp(0.4 * self.statusTurns, 0.05, 0.8), if(self.status == "frz", 0.2, 1))
  foeAwake: if(world.foeStatus == "slp", min(world.foeStatusTurns / 3, 1), if(world.foeStatus == "frz", 0.2, 1))
  foeSetsUp: params.greed * (world.foeJustSetUp and world.foeHp == 1)
  foeStopped: first * if(inflicts == "slp" or action.protects, 1, action.flinchChance)
  foeStrikes: if(action.id == "replace", 0, foeAwake * (1 - foeSetsUp) * (1 - foeStopped))
  blow: params.caution * lerp(incoming, incomingAfter, first)
  regained: awake * min(healing, 1 - hp + (1 - first) * blow * foeStrikes)
  # Even odds when the blow matches our HP, and certain when it is an eighth more.
  fallChance: foeStrikes * clamp(0.5 + 4 * (blow / max(hp + first * (regained - recoil), 0.001) - 1), 0, 1)
  getsToAct: 1 - (1 - first) * fallChance
  damage: if(action.id == "sleeptalk", (1 - awake) * nextDamage / 2, awake * (minDamage + maxDamage) / 2)
  killChance: awake * (maxDamage > 0) * clamp((maxDamage - world.foeHp + 0.01) / (maxDamage - minDamage + 0.01), 0, 1)
  hpLeft: clamp(hp + regained - recoil + upkeep - blow * foeStrikes * if(twoTurns, 2, 1), 0.01, 1)
  foeLeft: clamp(world.foeHp - damage + foeUpkeep, 0.01, 1)

  # 2. If both still stand, each hits as hard as it can from then on. Who wins the trade?
  pace: max(nextDamage - foeUpkeep, 0.02)
  # A boost makes the foe hit about 60% harder.
  foePace: max(params.caution * nextThreat * (1 + 0.6 * foeSetsUp) - upkeep, 0.02)
  # Hits round up, with a slope at each step because damage rolls vary.
  hitsToKill:
    of: foeLeft / pace
    curve: &roundedUp
      points: [[0.92, 1], [1.08, 2], [1.85, 2], [2.15, 3], [2.8, 3], [3.2, 4], [3.5, 4], [12, 12.5]]
  hitsToFall:
    of: hpLeft / foePace
    curve: *roundedUp
  nextFaster: if(nextSpeed == nextFoeSpeed, 0.5, (nextSpeed > nextFoeSpeed) != world.trickRoom)
  priorityFinishes: nextQuickDamage > 0 and nextQuickDamage >= foeLeft - (hitsToKill - 1) * pace
  lastWord: if(priorityFinishes, 1, if(nextQuickThreat >= hpLeft, 0, nextFaster))
  foeSleeps: if(inflicts == "slp", params.sleepTurns - first / 2, 1 - foeAwake)
  weSleep: if(nextStatus == "slp", max(2 - fighter.statusTurns - (self.status == "slp" and fighter == self), 0), 0)
  hitsTaken: max(hitsToKill - lastWord - foeSleeps + weSleep, 0)
  winChance: clamp(hitsToFall - hitsTaken, 0, 1)
  hpAfterWin: max(hpLeft - hitsTaken * foePace, 0.02)
  foeAfterLoss: max(foeLeft - max(hitsToFall - 1 + nextFaster + foeSleeps - weSleep, 0) * pace, 0.02)

  # 3. If our fighter falls or leaves, the rest of the team must finish the job.
  leaves: action.pivots and count(allies) > 1 and (maxDamage > 0 or has(action.tags, "support"))
  jobLeft: if(leaves, foeLeft, lerp(foeAfterLoss, lerp(world.foeHp, foeLeft, first), fallChance))
  # The hits that the best teammate would take, times their size; dearer for one that is already hurt.
  # With no good answer on the bench, the price is a bar and a half.
  revengeCost: >-
    lowest(allies, if(it == fighter, 1.5, min(1.5,
      (ceil(jobLeft / max(it.damage, 0.02))
        - ((it.speed > world.foeSpeed) != world.trickRoom or it.quickDamage > jobLeft))
      * it.threat / lerp(0.5, 1, it.hp))))
  cleanUp: >-
    lerp(params.entryCost + params.barCost * jobLeft, revengeCost, params.trustInBench)
    - params.foeStatus * (inflicts != "") * getsToAct * jobLeft

  # 4. What we hold once the foe is gone, in each case, and on average.
  momentum: >-
    (params.attackStage * clamp(attackStages, -2, 3)
      + params.speedStage * clamp(speedStages, -1, 1.5)
      + params.defenceStage * clamp(defenceStages, -2, 4))
    * min(world.foesLeft - 1, 2) / 2
  hpAfterKill: max(hp + regained - recoil - (1 - first) * blow * foeStrikes, 0.01)
  ifWeKill: if(recoil >= hp, 0, params.life + hpAfterKill * if(leaves, 1, 1 + momentum))
  ifWeWin: params.life + hpAfterWin * (1 + momentum)
  # A fast pivot hands the blow to a teammate who takes it better.
  ifWeLeave: params.life + lerp(hpLeft, hp - 0.7 * blow, first) - cleanUp - params.pivotCost
  ifBothStand: if(leaves, ifWeLeave, lerp(-cleanUp, ifWeWin, winChance))
  ifWeSurvive: lerp(ifBothStand, ifWeKill, (1 - first) * killChance)
  ifFoeMoves: lerp(ifWeSurvive, -cleanUp, if(recoil >= hp, 1, fallChance))
  balance: lerp(ifFoeMoves, ifWeKill, first * killChance) - (params.life + fighter.hp)

  # 5. The factors that the rules multiply.
  trade:
    of: balance
    curve: { from: -5, to: 3 }
  # A miss wastes a turn, which costs a blow, or a life.
  sureness: >-
    1 - params.missCost * (1 - accuracy) * getsToAct * (0.05 + min(incoming, hp) + params.life * (incoming > hp))
  thrift: 1 - tera * params.teraCost * (min(count(allies), world.foesLeft + 1) - 0.9)
  # Between equal trades, get on with it.
  pressure: 1 + params.progress * min(damage, world.foeHp) * accuracy
  groundwork: >-
    1 + getsToAct * awake * (
      params.hazards * addsHazard * (world.foesLeft - 1)
      + params.hazards * clearsHazards * min(world.ourHazards, 2) * (count(allies) - 1)
      + params.screens * addsScreen * min(count(allies), 3)
      + params.revival * (action.id == "revivalblessing" and count(fallen) > 0))
  usable: >-
    not failedBefore
    and not (action.opener and self.lastMove != "")
    and not (action.protects and self.lastMove == action.id)

# Every move is scored alike, and a tie goes to the first rule. So the rules for moves differ only in what they say.
rules:
  - name: finish it
    each: attack
    when: [usable, killChance >= 0.5]
    score: &move { trade: trade, sureness: sureness, thrift: thrift, pressure: pressure, groundwork: groundwork }
    say: ["Finish it, {self.name}!", "{action.name} ends this.", "So long, {world.foeName}."]

  - name: hit and run
    each: move
    when: [usable, leaves]
    score: *move
    say: ["{action.name}, then out!", "Hit and run, {self.name}!"]

  - name: attack
    each: attack
    when: [usable, killChance < 0.5, not leaves]
    score: *move
    say: ["{self.name}, {action.name}!", "Wear {world.foeName} down!"]

  - name: recover
    each: support
    when: [usable, healing > 0]
    score: *move
    say: ["Catch your breath, {self.name}.", "We can outlast this."]

  - name: cripple
    each: support
    when: [usable, inflicts != ""]
    score: *move
    say: ["Let's see {world.foeName} fight through this.", "{action.name} will take the edge off."]

  - name: prepare
    each: support
    when: [usable, healing == 0, inflicts == "", not leaves]
    score: *move
    say: ["There's time for {action.name}.", "This will pay off later."]

  - name: switch
    do: switch
    when: world.switchesInARow < 2 # two players who only dodge each other would never finish
    score:
      trade: trade
      tempo: 1 - params.switchCost
      regeneration: 1 + (self.ability == "regenerator") * min(1 - self.hp, 1 / 3) / 4
    say: ["Come back, {self.name}! Go, {target.name}!", "This is a job for {target.name}."]

  - name: send the best answer
    do: replace
    when: world.foeHp > 0
    score: { trade: trade }
    say: ["Your turn, {target.name}!", "{target.name} can take {world.foeName}."]

  - name: send the healthiest
    do: replace
    when: world.foeHp == 0
    prefer: { highest: hp }
    say: ["Be ready for anything, {target.name}."]

  - name: revive the fastest
    do: revive
    target: fallen
    prefer: { highest: target.speed }
    say: ["On your feet, {target.name}!"]
