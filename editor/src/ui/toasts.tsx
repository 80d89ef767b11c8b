/** Short news of what just happened. Bad news stays until it is dismissed. */
import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { VNode } from "preact";
import { IconButton } from "./button.js";
import { Notice, type Tone } from "./surfaces.js";
import "./toasts.css";

const SHOWN_MILLISECONDS = { good: 4000, warn: 10_000 };
const toast = signal<{ readonly text: string; readonly tone: Tone }>();

export function announce(text: string, tone: "good" | "warn" | "bad" = "good"): void {
  const shown = { text, tone };
  toast.value = shown;
  if (tone === "bad") return;
  setTimeout(() => {
    if (toast.value === shown) toast.value = undefined;
  }, SHOWN_MILLISECONDS[tone]);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function complain(error: unknown): void {
  announce(messageOf(error), "bad");
}

export function Toasts(): VNode {
  return (
    <div class="toasts" role="status">
      {toast.value && (
        <div class="row">
          <Notice tone={toast.value.tone}>{toast.value.text}</Notice>
          <IconButton icon={X} label="Dismiss" onClick={() => (toast.value = undefined)} />
        </div>
      )}
    </div>
  );
}
