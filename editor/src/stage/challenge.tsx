import { batch } from "@preact/signals";
import { Eye, Gamepad2 } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { brain, openFile, wantedSetting } from "../brain/current.js";
import { restart, run } from "../scene/playback.js";
import { isPersonPlaying, opponent, stockPlayers } from "../scene/seats.js";
import { Button } from "../ui/button.js";
import { Dialog } from "../ui/surfaces.js";

const LEVELS = [
  { name: "easy", title: "Easy", meaning: "Plays simply, and makes mistakes." },
  { name: "moderate", title: "Moderate", meaning: "Weighs every option on its turn." },
  { name: "hard", title: "Hard", meaning: "At its sharpest, and looks ahead." },
];

/** The open brain is the opponent at a level that it has, and the game's own brain at any other. */
async function start(difficulty: string | undefined, player: string | undefined): Promise<void> {
  batch(() => {
    isPersonPlaying.value = true;
    opponent.value = player;
    if (player === undefined && difficulty) wantedSetting.value = { ...wantedSetting.value, difficulty };
  });
  await restart();
  await run();
}

function ChallengeDialog({ onClose }: { onClose(): void }): VNode {
  const own = brain.value?.loaded.difficulties ?? [];
  const { path } = openFile.value;
  const choose = (difficulty?: string, player?: string): void => {
    onClose();
    void start(difficulty, player);
  };
  return (
    <Dialog title="Play against the AI" onClose={onClose}>
      <p class="muted">You take the first side. The AI says what it means to do before each move.</p>
      <div class="levels">
        {LEVELS.filter(({ name }) => own.includes(name) || stockPlayers.value.includes(name)).map(
          ({ name, title, meaning }) => (
            <button key={name} type="button" onClick={() => choose(name, own.includes(name) ? undefined : name)}>
              <strong>{title}</strong>
              <span>{meaning}</span>
              <span class="hint clip">{own.includes(name) ? path : "the game's own brain"}</span>
            </button>
          ),
        )}
      </div>
      {brain.value && !LEVELS.every(({ name }) => own.includes(name)) && (
        <Button onClick={() => choose()}>Play against {path} as it is</Button>
      )}
    </Dialog>
  );
}

export function Challenge(): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      {isPersonPlaying.value ? (
        <Button icon={Eye} onClick={() => (isPersonPlaying.value = false)}>
          Just watch
        </Button>
      ) : (
        <Button icon={Gamepad2} onClick={() => setOpen(true)}>
          Play it yourself
        </Button>
      )}
      {isOpen && <ChallengeDialog onClose={() => setOpen(false)} />}
    </>
  );
}
