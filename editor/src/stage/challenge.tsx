import { Eye, Gamepad2 } from "lucide-preact";
import type { VNode } from "preact";
import { brain, openFile } from "../brain/current.js";
import { restart, run } from "../scene/playback.js";
import { challenge, isPersonPlaying, stockPlayers } from "../scene/seats.js";
import { Button } from "../ui/button.js";
import { closeDialog, openDialog } from "../ui/dialog.js";

const LEVELS = [
  { name: "easy", title: "Easy", meaning: "Plays simply, and makes mistakes." },
  { name: "moderate", title: "Moderate", meaning: "Weighs every option on its turn." },
  { name: "hard", title: "Hard", meaning: "At its sharpest, and looks ahead." },
];

/** The open brain is the opponent at a level that it has, and the game's own brain at any other. */
async function start(difficulty?: string, player?: string): Promise<void> {
  closeDialog();
  challenge.value = player === undefined ? { difficulty } : { player };
  await restart();
  await run();
}

function Levels(): VNode {
  const own = brain.value?.loaded.difficulties ?? [];
  const { path } = openFile.value;
  return (
    <>
      <p class="muted">You take the first side. The AI says what it means to do before each move.</p>
      <div class="levels">
        {LEVELS.filter(({ name }) => own.includes(name) || stockPlayers.value.includes(name)).map(
          ({ name, title, meaning }) => (
            <button key={name} type="button" onClick={() => start(name, own.includes(name) ? undefined : name)}>
              <strong>{title}</strong>
              <span>{meaning}</span>
              <span class="hint clip">{own.includes(name) ? path : "the game's own brain"}</span>
            </button>
          ),
        )}
      </div>
      {brain.value && !LEVELS.every(({ name }) => own.includes(name)) && (
        <Button onClick={() => start()}>Play against {path} as it is</Button>
      )}
    </>
  );
}

export function Challenge(): VNode {
  return isPersonPlaying.value ? (
    <Button icon={Eye} onClick={() => (challenge.value = undefined)}>
      Just watch
    </Button>
  ) : (
    <Button icon={Gamepad2} onClick={() => openDialog("Play against the AI", <Levels />)}>
      Play it yourself
    </Button>
  );
}
