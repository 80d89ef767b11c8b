/** A brain can score anything. This one picks an innkeeper's greeting: `npx tsx examples/dialogue.ts`. */
import { createAgent, defineGame } from "turnwise";

interface Evening {
  readonly hour: number;
  readonly debt: number;
}

const inn = defineGame({
  options: (_: Evening) => ["welcome", "yawn", "demand"].map((action) => ({ action })),
  facts: { world: { hour: (evening) => evening.hour, debt: (evening) => evening.debt } },
});

const innkeeper = createAgent(inn, {
  rules: [
    { do: "welcome", weight: 0.3, say: "Come in, and sit by the fire." },
    { do: "yawn", score: { late: { of: "world.hour", curve: { from: 21, to: 24 } } }, say: "Do you know the time?" },
    { do: "demand", score: { owed: "world.debt / 20" }, cooldown: 1, say: "You owe me {world.debt} crowns." },
  ],
});

for (const hour of [18, 19, 23]) console.log(innkeeper.decide({ hour, debt: 10 }, "innkeeper").say);
