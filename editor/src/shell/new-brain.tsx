import { FilePlus2 } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { stringify } from "yaml";
import { openFile } from "../brain/current.js";
import { baseName } from "../files/names.js";
import { Button, IconButton } from "../ui/button.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { Labelled, Select, TextInput } from "../ui/inputs.js";
import { createBrain } from "./session.js";

const isFileName = (name: string): boolean => /^[\p{L}\d][\p{L}\d _-]*$/u.test(name);

function NewBrainForm(): VNode {
  const [name, setName] = useState("goblin");
  const [start, setStart] = useState("gambits");
  const { path, isStock } = openFile.value;
  const starts = [
    { value: "gambits", label: "Gambits: the first rule that applies is taken" },
    { value: "utility", label: "Utility: the option with the best score is taken" },
    { value: "heir", label: `Changes to ${path}, which it extends` },
  ];
  function create(event: Event): void {
    event.preventDefault();
    const body =
      start === "heir"
        ? { extends: isStock ? baseName(path) : path }
        : { pick: start === "gambits" ? "first" : "best", rules: [{ name: "anything", do: "*", aim: "weighted" }] };
    void createBrain(`${name.trim()}.yaml`, stringify({ turnwise: 2, name: name.trim(), ...body }));
    closeDialog();
  }
  return (
    <form class="stack" onSubmit={create}>
      <Labelled name="Name">
        <TextInput label="Name" value={name} onChange={setName} />
      </Labelled>
      <Labelled name="Start as">
        <Select label="Start as" value={start} items={starts} onChange={setStart} />
      </Labelled>
      {!isFileName(name) && (
        <p class="hint">A name has letters, digits, spaces, “-” and “_”, and starts with a letter or digit.</p>
      )}
      <div class="actions">
        <Button look="primary" type="submit" disabled={!isFileName(name)}>
          Create
        </Button>
      </div>
    </form>
  );
}

export function NewBrain(): VNode {
  return <IconButton icon={FilePlus2} label="New brain" onClick={() => openDialog("New brain", <NewBrainForm />)} />;
}
