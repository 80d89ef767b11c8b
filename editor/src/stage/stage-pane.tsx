import { Trophy } from "lucide-preact";
import type { VNode } from "preact";
import type { Outcome } from "turnwise";
import { Board } from "../board/board.js";
import { offers } from "../scene/catalogue.js";
import { failure, restart, run, seed } from "../scene/playback.js";
import { scene } from "../scene/scene.js";
import { isPersonPlaying, isPersonsTurn, opponent, stockPlayers } from "../scene/seats.js";
import { moment } from "../scene/timeline.js";
import { openOffer } from "../shell/session.js";
import { Button } from "../ui/button.js";
import { Select } from "../ui/inputs.js";
import { Notice } from "../ui/surfaces.js";
import { Challenge } from "./challenge.js";
import { Party } from "./party.js";
import { Transport } from "./transport.js";
import { TheirMove, YourMove } from "./your-move.js";
import "./stage.css";

function StageBar(): VNode {
  const { id, spec, replay } = scene.value;
  const scenes = offers.value.map(({ id: value, title: label, group }) => ({ value, label, group }));
  const opponents = [
    { value: "", label: isPersonPlaying.value ? "this brain" : "itself" },
    ...stockPlayers.value.map((value) => ({ value, group: "The game's own players" })),
  ];
  return (
    <div class="pane-bar">
      <h2 class="unseen">Stage</h2>
      <Select label="Scene" value={id} items={scenes} onChange={openOffer} />
      {spec && !replay && (
        <>
          <span class="hint">against</span>
          <Select
            label="Opponent"
            value={opponent.value ?? ""}
            items={opponents}
            onChange={(name) => (opponent.value = name || undefined)}
          />
          <span class="grow" />
          <Challenge />
        </>
      )}
    </div>
  );
}

function Ending({ outcome: { winner, stalled } }: { outcome: Outcome }): VNode {
  const isYours = winner === moment.value?.teams[0];
  const won = isPersonPlaying.value ? (isYours ? "You win" : "You lose") : `Victory for ${winner}`;
  const again = (): Promise<void> => restart(seed.value + 1).then(() => (isPersonPlaying.value ? run() : undefined));
  return (
    <div class="ending row" role="status" data-testid="outcome">
      <Trophy />
      <strong class="grow">{winner !== null ? won : stalled ? "A draw, at the turn limit" : "A draw"}</strong>
      {!scene.value.replay && <Button onClick={again}>Another battle</Button>}
    </div>
  );
}

export function StagePane(): VNode {
  const now = moment.value;
  const { notices = [] } = scene.value.game;
  return (
    <section class="pane stage" aria-label="Stage">
      <StageBar />
      <div class="scene">
        {notices.length > 0 && <Notice tone="warn">{notices.join(" ")}</Notice>}
        {now && (now.board ? <Board key={scene.value.id} board={now.board} /> : <Party moment={now} />)}
        {failure.value && <Notice tone="bad">{failure.value}</Notice>}
      </div>
      {now?.outcome && <Ending outcome={now.outcome} />}
      {now?.turn &&
        isPersonPlaying.value &&
        (isPersonsTurn.value ? <YourMove turn={now.turn} /> : <TheirMove turn={now.turn} />)}
      {scene.value.spec && <Transport />}
    </section>
  );
}
