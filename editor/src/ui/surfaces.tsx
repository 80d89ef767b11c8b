/** What holds content: sections, notices, tags, meters and tabs. */

import { CircleAlert, Info, type LucideIcon, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
import { clamp } from "./scale.js";
import "./surfaces.css";

export type Tone = "plain" | "accent" | "good" | "warn" | "bad";

interface Parent {
  readonly children?: ComponentChildren;
}

export function Section({ title, aside, children }: Parent & { title: string; aside?: ComponentChildren }): VNode {
  return (
    <section class="section stack" aria-label={title}>
      <div class="row">
        <h3 class="caption grow">{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}

const NOTICE_ICONS: Partial<Record<Tone, LucideIcon>> = { bad: CircleAlert, warn: TriangleAlert };

export function Notice({ tone = "plain", children }: Parent & { tone?: Tone }): VNode {
  const Icon = NOTICE_ICONS[tone] ?? Info;
  return (
    <div class="notice" data-tone={tone} role={tone === "bad" ? "alert" : undefined}>
      <Icon />
      <div class="grow">{children}</div>
    </div>
  );
}

/** A notice across the page, with what can be done about it. */
export function Banner(props: Parent & { label: string; tone?: Tone; buttons?: ComponentChildren }): VNode {
  return (
    <section class="banner" aria-label={props.label} aria-live="polite">
      <Notice tone={props.tone ?? "warn"}>
        <div class="row wrap">
          <span class="grow">{props.children}</span>
          {props.buttons}
        </div>
      </Notice>
    </section>
  );
}

export function Tag({ tone = "plain", children }: Parent & { tone?: Tone }): VNode {
  return (
    <span class="tag" data-tone={tone}>
      {children}
    </span>
  );
}

/** A bar for the eye. Its figure stands beside it, as text. */
export function Meter({ share, color = "var(--series-0)" }: { share: number; color?: string }): VNode {
  return (
    <span class="meter">
      <span style={{ width: `${clamp(share || 0, 0, 1) * 100}%`, background: color }} />
    </span>
  );
}

export function Empty({ icon: Icon, title, children }: Parent & { icon: LucideIcon; title: string }): VNode {
  return (
    <div class="empty">
      <Icon />
      <strong>{title}</strong>
      <p class="hint">{children}</p>
    </div>
  );
}

interface TabsProps<Name extends string> {
  readonly label: string;
  readonly names: readonly Name[];
  readonly value: Name;
  onChange(name: Name): void;
}

/** Radio buttons underneath, which gives them the arrow keys. */
export function Tabs<Name extends string>({ label, names, value, onChange }: TabsProps<Name>): VNode {
  const group = useId();
  return (
    <div class="tabs" role="radiogroup" aria-label={label}>
      {names.map((name) => (
        <label key={name}>
          <input type="radio" name={group} checked={name === value} onChange={() => onChange(name)} />
          {name}
        </label>
      ))}
    </div>
  );
}
