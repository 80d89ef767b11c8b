# The army brain, with what is special to Wesnoth: wide maps, an income, experience, poison and regeneration.
extends: army
name: wesnoth

params:
  # Villages pay for the army, so a side can afford to wait, and cannot afford to lose units one by one.
  aggression: 1.15
  thrift: 1.6
  caution: 0.85
  sharing: 1
  defiance: 0.9
  teamwork: 1.3
  finishing: 0.5
  formation: 0.04
  cohesion: 1.35
  duty: 0.9
  haste: 0.14
  patience: 8
  ambition: { value: 0.5, min: 0, max: 2 } # what a new level is worth, as a share of the unit

define:
  # Only a village cures poison, and a troll heals anywhere.
  resting: not self.regenerates and not self.isVital and (health < params.restBelow or self.isPoisoned)
  cure: if(self.isPoisoned and cell.healing > 0, self.worth / 8, 0)
  rest:
    of: 1 + if(self.regenerates, 0, params.healing * (cell.recovery + cure) / scale)
    say: ["I must bind these wounds.", "The village will take me in."]

rules:
  - name: attack
    weight: 1 + params.ambition * killChance * if(killAdvances, 1, killXp) * self.worth / scale
