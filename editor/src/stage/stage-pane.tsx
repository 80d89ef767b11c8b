import { ArrowLeft, Flag, Trophy, X } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Outcome } from "turnwise";
import { Board } from "../board/board.js";
import { openFile } from "../brain/current.js";
import { offers } from "../scene/catalogue.js";
import { failure, restart, run, seed } from "../scene/playback.js";
import { scene } from "../scene/scene.js";
import { isPersonPlaying, isPersonsTurn, opponent, seating, stockPlayers } from "../scene/seats.js";
import { moment } from "../scene/timeline.js";
import { closeScene, lastGame, openOffer, openScene } from "../shell/session.js";
import { Button, IconButton } from "../ui/button.js";
import { Select } from "../ui/inputs.js";
import { Notice } from "../ui/surfaces.js";
import { Challenge } from "./challenge.js";
import { Party } from "./party.js";
import { Transport } from "./transport.js";
import { TheirMove, YourMove } from "./your-move.js";
import "./stage.css";

function StageBar(): VNode {
  const { id, spec, replay } = scene.value;
  const game = lastGame.value;
  const scenes = offers.value.map(({ id: value, title: label, group }) => ({ value, label, group }));
  const opponents = [
    { value: "", label: "itself" },
    ...stockPlayers.value.map((value) => ({ value, group: "The game's own players" })),
  ];
  return (
    <div class="pane-bar">
      <h2 class="unseen">Stage</h2>
      <Select label="Scene" value={id} items={scenes} onChange={openOffer} />
      {spec?.settings && (
        <Button look="quiet" icon={X} title="Back to the game's own settings" onClick={() => openOffer(id)}>
          <span class="clip changed-settings">
            {Object.entries(spec.settings)
              .map(([name, value]) => `${name.split(".").slice(-2).join(".")} ${value}`)
              .join(", ")}
          </span>
        </Button>
      )}
      {id.startsWith("opened/") && <IconButton icon={X} label="Forget this file" onClick={closeScene} />}
      {spec && !replay && !isPersonPlaying.value && (
        <>
          <span class="hint">against</span>
          <Select
            label="Opponent"
            value={opponent.value ?? ""}
            items={opponents}
            onChange={(name) => (opponent.value = name || undefined)}
          />
        </>
      )}
      {isPersonPlaying.value && (
        <span class="hint clip">against {seating.value.seats[1]?.name.replace(/^edited$/, openFile.value.path)}</span>
      )}
      <span class="grow" />
      {spec && !replay && <Challenge />}
      {!spec && game && (
        <Button icon={ArrowLeft} onClick={() => openScene(game)}>
          Back to {game.title}
        </Button>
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
      {winner !== null && (isYours || !isPersonPlaying.value) ? <Trophy /> : <Flag />}
      <strong class="grow">{winner !== null ? won : stalled ? "A draw, at the turn limit" : "A draw"}</strong>
      {!scene.value.replay && <Button onClick={again}>Another battle</Button>}
    </div>
  );
}

/** What the game could not run. A project with many plugins has much to say, so it can be put away once it is read. */
function GameNotices(): VNode | null {
  const [dismissed, setDismissed] = useState("");
  const text = scene.value.game.notices?.join(" ") ?? "";
  if (text === "" || text === dismissed) return null;
  return (
    <Notice tone="warn">
      <div class="row">
        <span class="grow">{text}</span>
        <IconButton icon={X} label="Put this notice away" onClick={() => setDismissed(text)} />
      </div>
    </Notice>
  );
}

export function StagePane(): VNode {
  const now = moment.value;
  const { error } = scene.value;
  return (
    <section class="pane stage" aria-label="Stage">
      <StageBar />
      <div class="scene">
        {error && (
          <Notice tone="bad">
            <div class="stack">
              <strong>Your game does not load.</strong>
              <code>{error}</code>
              <div>
                <Button onClick={() => location.reload()}>Load it again</Button>
              </div>
            </div>
          </Notice>
        )}
        <GameNotices />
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
