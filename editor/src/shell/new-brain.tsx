import { FilePlus2 } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { stringify } from "yaml";
import { openFile } from "../brain/current.js";
import { findBrain, folder, STARTER } from "../files/library.js";
import { baseName } from "../files/names.js";
import { findOffer, isOwnGame, offers } from "../scene/catalogue.js";
import { type Scene, scene } from "../scene/scene.js";
import { stockFor, suits } from "../scene/suiting.js";
import { Button, IconButton } from "../ui/button.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { type Item, Labelled, Select, TextInput } from "../ui/inputs.js";
import { complain } from "../ui/toasts.js";
import { createBrain } from "./session.js";

interface Start extends Item {
  readonly body: object;
}

/** The ways to start a brain that fit a game. */
function startsFor(staged: Scene): Start[] {
  const [open, stock] = [openFile.value, stockFor(staged)];
  const parents = new Set([stock ?? [], open.path !== STARTER.path && suits(open, staged) ? open : []].flat());
  const { rules } = STARTER;
  return [
    { value: "gambits", label: "Gambits: the first rule that applies is taken", body: { pick: "first", rules } },
    { value: "utility", label: "Utility: the option with the best score is taken", body: { pick: "best", rules } },
    ...[...parents].map(({ path, isStock }) => ({
      value: path,
      label: isStock
        ? `Changes to the stock ${path}, which plays well already`
        : `Changes to ${path}, which it extends`,
      body: { extends: isStock ? baseName(path) : path },
    })),
  ];
}

function faultOf(name: string): string | undefined {
  if (findBrain(`${name}.yaml`)) return `There is a ${name}.yaml already.`;
  if (/^[\p{L}\d][\p{L}\d _-]*$/u.test(name)) return undefined;
  return "A name has letters, digits, spaces, “-” and “_”, and starts with a letter or digit.";
}

function NewBrainForm(): VNode {
  const [typed, setName] = useState(findBrain("goblin.yaml") ? "" : "goblin");
  const [id, setId] = useState(scene.value.id);
  const [staged, setStaged] = useState(scene.value);
  const [starts, setStarts] = useState(() => startsFor(staged));
  const [wanted, setWanted] = useState("gambits");
  useEffect(() => {
    let isLatest = true;
    const take = (found: Scene): void => {
      if (!isLatest) return;
      setStaged(found);
      setStarts(startsFor(found));
    };
    if (id !== staged.id) findOffer(id)?.load().then(take, complain);
    return () => (isLatest = false);
  }, [id]);
  const name = typed.trim();
  const start = starts.find(({ value }) => value === wanted) ?? starts[0];
  const fault = faultOf(name);
  function create(event: Event): void {
    event.preventDefault();
    void createBrain(`${name}.yaml`, { text: stringify({ turnwise: 2, name, ...start.body }) }, staged);
    closeDialog();
  }
  const games = offers.value.map(({ id: value, title: label, group }) => ({ value, label, group }));
  return (
    <form class="stack" onSubmit={create}>
      <Labelled name="Name">
        <TextInput label="Name" value={typed} onChange={setName} />
      </Labelled>
      <Labelled name="For">
        <Select label="For the game" value={id} items={games} onChange={setId} />
      </Labelled>
      <Labelled name="Start as">
        <Select label="Start as" value={start.value} items={starts} onChange={setWanted} />
      </Labelled>
      {fault && <p class="hint">{fault}</p>}
      {!fault && folder.value.encounters && isOwnGame(id) && (
        <p class="hint">
          In RPG Maker, give it to an enemy with <code>{`<Turnwise brain: ${name}>`}</code> in its note.
        </p>
      )}
      <div class="actions">
        <Button once look="primary" type="submit" disabled={fault !== undefined || id !== staged.id}>
          Create
        </Button>
      </div>
    </form>
  );
}

export const startNewBrain = (): void => void openDialog("New brain", <NewBrainForm />);

export function NewBrain(): VNode {
  return <IconButton icon={FilePlus2} label="New brain" onClick={startNewBrain} />;
}
