import { Check, Trash2, X } from "lucide-preact";
import type { VNode } from "preact";
import { brain } from "../brain/current.js";
import { scene } from "../scene/scene.js";
import { leaveScene, openOffer } from "../shell/session.js";
import { IconButton } from "../ui/button.js";
import { Notice, Section, Tag } from "../ui/surfaces.js";
import { complain } from "../ui/toasts.js";
import { chanceText } from "../why/labels.js";
import { type CheckedLesson, isPassing, lessons, removeLesson } from "./lessons.js";
import { FitButton } from "./teach.js";
import "./teach.css";

const titleOf = ({ results, path }: CheckedLesson): string => results.map(({ name }) => name).join("; ") || path;

async function remove(lesson: CheckedLesson): Promise<void> {
  if (!confirm(`Remove “${titleOf(lesson)}”? That deletes ${lesson.path}. The brain stays as it is.`)) return;
  await removeLesson(lesson);
  if (scene.value.id === lesson.id) leaveScene();
}

function Mark({ passes }: { passes: boolean }): VNode {
  return (
    <Tag tone={passes ? "good" : "bad"}>
      {passes ? <Check /> : <X />}
      {passes ? "passes" : "fails"}
    </Tag>
  );
}

/** They stay in view under the forms, so that an edit which breaks one is seen at once. */
export function LessonList(): VNode | null {
  const all = lessons.value;
  if (all.length === 0 || !brain.value) return null;
  const passing = all.filter(isPassing).length;
  return (
    <div class="lessons">
      <Section
        title="Lessons"
        aside={
          <>
            <span class="hint" role="status">{`${passing} of ${all.length} pass`}</span>
            {passing < all.length && <FitButton />}
          </>
        }
      >
        <ul>
          {all
            .toSorted((a, b) => +isPassing(a) - +isPassing(b))
            .map((lesson) => (
              <li key={lesson.id} class="row">
                <button
                  type="button"
                  class="line lesson"
                  title={lesson.error ?? lesson.path}
                  aria-pressed={scene.value.id === lesson.id}
                  onClick={() => openOffer(lesson.id)}
                >
                  <span class="clip">{titleOf(lesson)}</span>
                  <Mark passes={isPassing(lesson)} />
                </button>
                <IconButton
                  once
                  icon={Trash2}
                  label={`Remove ${lesson.path}`}
                  onClick={() => remove(lesson).catch(complain)}
                />
              </li>
            ))}
        </ul>
      </Section>
    </div>
  );
}

/** What the test on the stage expects, and how the open brain does. */
export function TestResults(): VNode | null {
  const lesson = lessons.value.find(({ id }) => id === scene.value.id);
  if (!lesson) return null;
  return (
    <Section title="This test">
      {lesson.error && <Notice tone="bad">{lesson.error}</Notice>}
      {lesson.results.map(({ name, passed, chance }, index) => (
        <div key={index} class="row lesson">
          <span class="grow">
            {name} <span class="hint">(now {chanceText(chance)})</span>
          </span>
          <Mark passes={passed} />
        </div>
      ))}
    </Section>
  );
}
