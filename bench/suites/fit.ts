/** Fitting: how well, and how fast, 200 decisions of a player with hidden params give a brain that plays like it. */
import { type Agent, type AnyGame, createAgent, loadBrain, Random } from "turnwise";
import { type Demonstration, fit as fitBrain, Replayer, recordReplay } from "turnwise/lab";
import { loadGame, readSource } from "turnwise/node";
import { report } from "../measure.js";

const PLAYERS = 3;
const [SEEN, UNSEEN] = [200, 400];

type Params = Readonly<Record<string, number>>;

async function measure(name: string): Promise<void> {
  const game: AnyGame = await loadGame(name);
  const stock = readSource(`brains/${name}.yaml`);
  const brainWith = (params: Params) => loadBrain(game, { extends: stock.data as never, params });
  const plain = brainWith({});
  const opponent = (seed: number): Agent => createAgent(game, plain, { seed });

  /** Replays with just `SEEN` moves of the first side, which name no rule, as a person's do not. */
  function record(player: (seed: number) => Agent, firstSeed: number): Demonstration[] {
    const replays: Demonstration[] = [];
    for (let seed = firstSeed, moves = 0; moves < SEEN; seed++) {
      const whole = recordReplay(game, [player, opponent], seed, { players: ["human", "moderate"] });
      const replayer = new Replayer(game, whole);
      const { battle } = replayer;
      while (!replayer.isOver && moves < SEEN)
        moves += replayer.step().filter(({ team }) => team === battle.teams[0]).length;
      const steps = whole.steps
        .slice(0, battle.steps)
        .map((step) => ({ ...step, moves: step.moves.map(({ rule, ...move }) => move) }));
      replays.push({ game, replay: { ...whole, steps, outcome: battle.outcome } });
    }
    return replays;
  }

  for (let number = 0; number < PLAYERS; number++) {
    const random = new Random(7000 + number);
    const ranges = Object.entries(plain.outline().params);
    const hidden = brainWith(
      Object.fromEntries(
        ranges.map(([param, { value, min = value, max = value }]) => [param, min + random.next() * (max - min)]),
      ),
    );
    const replays = record((seed) => createAgent(game, hidden, { seed }), 1000 * (number + 7));
    const start = process.cpuUsage();
    const fitted = brainWith(fitBrain(stock, { replays }).overlay.params as Params);
    const { user, system } = process.cpuUsage(start);

    let [agreed, decisions] = [0, 0];
    const watched = (seed: number) => {
      const agent = createAgent(game, hidden, { seed });
      return {
        observe: agent.observe.bind(agent),
        consider: agent.consider.bind(agent),
        decide(state: unknown, unit: unknown) {
          const guess = createAgent(game, fitted, { saved: agent.save() }).consider(state, unit).index;
          const decision = agent.decide(state, unit);
          [agreed, decisions] = [agreed + Number(guess === decision.index), decisions + 1];
          return decision;
        },
      };
    };
    for (let seed = 1000 * (number + 7) + 500; decisions < UNSEEN; seed++)
      recordReplay(game, [watched, opponent], seed);
    const work = `fit in ${name}, hidden player ${number + 1}`;
    report({ work: `${work}: unseen decisions agreed`, value: (100 * agreed) / decisions, unit: "%", atLeast: 92 });
    report({ work: `${work}: processor time`, value: (user + system) / 1e6, unit: "s", atMost: 10 });
  }
}

for (const name of ["hex", "cover", "army"]) await measure(name);
