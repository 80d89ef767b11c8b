import "./ui/theme.css";
import "./ui/base.css";
import { render } from "preact";
import { setCodeGeneration } from "turnwise";
import { App } from "./shell/app.js";
import { startSession } from "./shell/session.js";
import { onShortcut } from "./shell/shortcuts.js";
import { Notice } from "./ui/surfaces.js";
import { messageOf } from "./ui/toasts.js";

// The content security policy forbids generated code, and would report the attempt.
setCodeGeneration("never");

startSession().then(
  () => {
    addEventListener("keydown", onShortcut);
    render(<App />, document.body);
  },
  (error) => render(<Notice tone="bad">{messageOf(error)}</Notice>, document.body),
);
