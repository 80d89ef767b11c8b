/**
 * The editor in Chromium, on a 32×32 board with 16 units. An edit is timed from its input event until the frame that
 * shows a changed heat map has been drawn, at several turns of a battle with the sides in contact. A brain of
 * 500 rules is then edited in the same way.
 */
import { chromium, type Page } from "@playwright/test";
import { median, quantile } from "simple-statistics";
import { chromiumOptions } from "../../editor/tests/browser.js";
import { runEditor } from "../../editor/tests/command.js";
import { report } from "../measure.js";

const TURNS = 4;
const EDITS_A_TURN = 15;
const HARD_MOVES = 40;
const MANY_RULES = 500;

type Means = "slider" | "text";

/** Runs in the page. Both means set the param `thrift`, which scales the score of every cell but the unit's own. */
async function timeEdits({ means, count }: { means: Means; count: number }): Promise<number[]> {
  const drawn = (): Promise<unknown> => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const picture = (): string => [...document.querySelectorAll(".heat, .legend")].map((part) => part.innerHTML).join();
  const slider = document.querySelector('[aria-label="thrift"], [aria-label="Weight"]') as HTMLInputElement;
  const times: number[] = [];
  for (let edit = 0; edit < count; edit++) {
    await new Promise((resolve) => setTimeout(resolve, 60));
    const before = picture();
    const digit = slider.valueAsNumber < 0.45 ? 7 : 1;
    if (means === "text") {
      const line = [...document.querySelectorAll(".cm-line")].find((one) => one.textContent?.includes("thrift: {"));
      const walker = document.createTreeWalker(line as Node, NodeFilter.SHOW_TEXT);
      while (walker.nextNode() && !/0\.\d/.test(walker.currentNode.textContent ?? ""));
      const at = (walker.currentNode.textContent ?? "").indexOf("0.") + 2;
      getSelection()?.setBaseAndExtent(walker.currentNode, at, walker.currentNode, at + 1);
      await drawn();
    }
    const start = performance.now();
    if (means === "text") document.execCommand("insertText", false, String(digit));
    else Object.assign(slider, { value: `0.${digit}` }).dispatchEvent(new Event("input", { bubbles: true }));
    await drawn();
    times.push(performance.now() - start);
    if (picture() === before) throw new Error(`An edit by ${means} did not show in the next frame.`);
  }
  return times;
}

async function step(page: Page): Promise<void> {
  const move = page.getByTestId("move");
  const before = await move.innerText();
  await page.getByLabel("Step", { exact: true }).click();
  await move.filter({ hasNotText: new RegExp(`^${before}$`) }).waitFor();
}

async function stepToAShot(page: Page): Promise<void> {
  do await step(page);
  while (
    !(await page.getByTestId("choice").innerText()).startsWith("shoot") ||
    (await page.locator(".heat > path").count()) < 8
  );
}

/** The longest that a timer was kept waiting while Hard played both sides. */
async function longestPause(page: Page): Promise<number> {
  await page.getByLabel("Difficulty", { exact: true }).selectOption("hard");
  await page
    .getByText(/\d+ playouts/)
    .first()
    .waitFor();
  await page.getByLabel("Pace").selectOption("Max");
  return page.evaluate(async (moves) => {
    const move = (): number => Number(document.querySelector('[data-testid="move"]')?.textContent?.match(/\d+/));
    const last = move() + moves;
    document.querySelector<HTMLElement>('[aria-label="Run"]')?.click();
    let longest = 0;
    while (move() < last && !document.querySelector('[data-testid="outcome"]')) {
      const start = performance.now();
      await new Promise((resolve) => setTimeout(resolve));
      longest = Math.max(longest, performance.now() - start);
    }
    return longest;
  }, HARD_MOVES);
}

function longBrain(): string {
  const rules = Array.from(
    { length: MANY_RULES },
    (_, index) => `  - name: rule ${index}
    do: ${index % 2 ? "move" : "shoot"}
    when: self.hp > ${index % 25} and world.round >= ${Math.floor(index / 25)}
    score:
      far: { of: cell.moveCost * params.thrift + ${index % 7}, curve: { to: ${10 + index} } }
`,
  );
  return `turnwise: 1\nparams:\n  thrift: { value: 0.1, min: 0, max: 1 }\nrules:\n${rules.join("")}`;
}

async function openLongBrain(page: Page): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await page.getByLabel("Open a map").click();
  await (await chooser).setFiles({ name: "long.yaml", mimeType: "text/yaml", buffer: Buffer.from(longBrain()) });
  await page.getByRole("button", { name: /^2 rule 1 / }).waitFor();
  await page.getByTestId("choice").waitFor();
}

const editor = await runEditor("bench/editor", "--game", "bench/editor/large-game.ts");
const browser = await chromium.launch(chromiumOptions());
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(editor.address);
  await page.getByLabel("Tuning").check();
  await page.getByTestId("choice").waitFor();
  await page.getByLabel("Follow the unit to move").click();
  const times: Record<Means, number[]> = { slider: [], text: [] };
  // Unlike the clock, the page's own processor time holds steady on a busy machine.
  const metrics = await page.context().newCDPSession(page);
  await metrics.send("Performance.enable", { timeDomain: "threadTicks" });
  const busySeconds = async (): Promise<number> =>
    (await metrics.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ?? 0;
  let spent = 0;
  for (let turn = 0; turn < TURNS; turn++) {
    await stepToAShot(page);
    spent -= await busySeconds();
    times.slider.push(...(await page.evaluate(timeEdits, { means: "slider", count: EDITS_A_TURN } as const)));
    await page.getByLabel("The brain's text").focus();
    times.text.push(...(await page.evaluate(timeEdits, { means: "text", count: EDITS_A_TURN } as const)));
    spent += await busySeconds();
    await page.getByLabel("Back to the saved version").click();
  }
  report({
    work: "editor: the page's processor time for an edit, mean",
    value: (spent * 1000) / (2 * TURNS * EDITS_A_TURN),
    unit: "ms",
  });
  for (const [means, all] of Object.entries(times)) {
    const work = `editor: an edit by ${means} shows on 32×32 with 16 units`;
    report({ work: `${work}, median`, value: median(all), unit: "ms", atMost: 50 });
    report({ work: `${work}, 95th percentile`, value: quantile(all, 0.95), unit: "ms", atMost: 50 });
  }
  report({
    work: "editor: the page's longest pause while Hard plays there",
    value: await longestPause(page),
    unit: "ms",
    atMost: 100,
  });

  await openLongBrain(page);
  await page.getByRole("button", { name: /^2 rule 1 / }).click();
  await page.getByLabel("Weight as a formula").click();
  await page.getByLabel("Weight formula").fill("params.thrift");
  await page.getByLabel("Weight as a formula").click();
  for (const means of ["slider", "text"] as const) {
    await page.getByLabel("The brain's text").press("ControlOrMeta+Home");
    const before = await busySeconds();
    await page.evaluate(timeEdits, { means, count: EDITS_A_TURN });
    report({
      work: `editor: the page's processor time for an edit by ${means} among ${MANY_RULES} rules, mean`,
      value: (((await busySeconds()) - before) * 1000) / EDITS_A_TURN,
      unit: "ms",
      atMost: 50,
    });
  }
} finally {
  await browser.close();
  editor.stop();
}
