# The army brain, with what is special to Wesnoth: experience, poison and regeneration.
extends: army
name: wesnoth

params:
  ambition: { value: 0.5, min: 0, max: 2 } # the pull of experience, as a share of its worth for a whole level
  caution: { value: 0.7 }
  patience: { value: 10 }
  cohesion: 0.4

define:
  # Only a village cures poison, and a troll needs none.
  resting: not self.regenerates and not self.isVital and (health < params.restBelow or self.isPoisoned)
  rest:
    of: 1 + params.healing * (1 + resting) * (cell.recovery + if(self.isPoisoned and cell.healing > 0, self.worth / 8, 0)) * (not self.regenerates) / scale
  wariness: if(self.isVital, 1.5, params.caution / (1 + (memory.idle / params.patience) * (memory.idle / params.patience)))
  singledOut: if(self.isVital, 1, lerp(1, max(cell.attention, cell.deathChance), params.sharing) * (1.5 - cell.control))
  urge: >-
    if(resting and not world.goal == "deny", params.healing * self.worth * (1 - health) / 4 * cell.healingProgress,
    max(params.duty * world.goalWorth / (1 + world.goalTurns), params.haste * world.meanWorth) * cell.progress) / stride
  footing:
    of: 1 / (1 + params.cohesion * max(0.6 - cell.control, 0) * self.worth / scale)

rules:
  - name: attack
    weight: 1 + params.ambition * killChance * if(killAdvances, 1, killXp) * self.worth / scale
