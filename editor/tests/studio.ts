/** Each test's own folder, server and page. Any error in the browser's console, or request to another host, fails it. */
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { type RunningEditor, runEditor } from "./command.js";

export const BANDIT = `# The bandit of the north road.
turnwise: 1
name: bandit
pick: weighted # a little luck keeps it interesting
fallback: guard
rules:
  # It prefers the knife.
  - name: stab
    do: stab
    target: foe
    weight: 3 # three times in four

  - name: cower
    do: guard
`;

export const AMBUSH = `self: bandit
units:
  - { id: bandit, team: outlaws, hp: 9, maxHp: 50, statuses: [] }
  - { id: knight, team: heroes, hp: 60, maxHp: 60, statuses: [poison] }
actions: [{ id: stab }, { id: heal }, { id: guard }]
options:
  - { action: stab, target: knight }
  - { action: heal, target: bandit }
  - { action: guard }
`;

export const SCOUT = `turnwise: 1
rules:
  - name: roam
    do: move
    score:
      far: { of: cell.moveCost + 1, curve: { to: 6 } }
`;

/** Its fighters have no ids, and choose at once. */
export const DUEL = `import { defineGame } from "turnwise";
interface Fighter { name: string; team: string; hp: number }
export default defineGame({
  units: (fighters: Fighter[]) => fighters,
  options: (fighters, self) => [{ action: "wait" }, { action: "jab", target: fighters.find((other) => other !== self) }],
  facts: { unit: { hp: (unit) => unit.hp } },
  play: {
    start: () => [{ name: "Ann", team: "east", hp: 4 }, { name: "Bo", team: "west", hp: 3 }],
    toMove: (fighters) => fighters,
    apply(_, choices) { for (const choice of choices) if (choice?.target) choice.target.hp--; },
    outcome: (fighters) => fighters.some(({ hp }) => hp <= 0) ? { winner: fighters.find(({ hp }) => hp > 0)?.team ?? null } : undefined,
  },
});`;

export class Studio {
  server: RunningEditor | undefined;

  constructor(
    readonly page: Page,
    readonly folder = mkdtempSync(join(tmpdir(), "turnwise-studio-")),
  ) {}

  /** The same editor in another tab. */
  async secondTab(): Promise<Studio> {
    const other = new Studio(await this.page.context().newPage(), this.folder);
    await other.page.goto(this.page.url());
    await expect(other.choice).toBeVisible();
    return other;
  }

  async openStaticSite(): Promise<void> {
    const site = "http://127.0.0.1/tools/brains/";
    await this.page.context().route("**/*", (route) => {
      const path = route.request().url().replace(site, "") || "index.html";
      return route.fulfill({ path: `dist/editor/${path}` });
    });
    this.page.on("download", (download) => download.saveAs(join(this.folder, download.suggestedFilename())));
    await this.page.goto(site);
    await expect(this.choice).toBeVisible();
  }

  /** Runs the built command in the folder. */
  cli(...words: string[]): { status: number | null; text: string } {
    const options = {
      cwd: this.folder,
      encoding: "utf8",
      env: { ...process.env, NO_COLOR: "1", FORCE_COLOR: undefined },
    } as const;
    const { status, stdout, stderr } = spawnSync(process.execPath, [resolve("dist/cli/main.js"), ...words], options);
    return { status, text: stdout + stderr };
  }

  files(): string[] {
    return readdirSync(this.folder, { recursive: true, encoding: "utf8" })
      .filter((name) => name.includes("."))
      .sort();
  }

  /** Makes a brain with the New brain form. `game` is a scene's id, and `start` a kind of brain or a file to extend. */
  async create(name: string, game?: string, start?: string): Promise<void> {
    if (!this.server) await this.open();
    await this.button("New brain").click();
    await this.field("Name").fill(name);
    if (game) await this.field("For the game").selectOption(game);
    if (start) await this.field("Start as").selectOption(start);
    await this.button("Create").click();
    await expect(this.page).toHaveTitle(`• ${name}.yaml · Turnwise`);
    await expect(this.choice).toBeVisible();
  }

  async addRule(action: string, name?: string): Promise<void> {
    await this.button("Add rule").click();
    await this.field("Action").selectOption(action);
    if (name) await this.enter("Rule name", name);
  }

  async saveTest(path: string): Promise<void> {
    await this.button("Save as test").click();
    await this.field("File name").fill(path);
    await this.button("Save test").click();
    await expect(this.page.getByRole("dialog")).toBeHidden();
  }

  async tab(name: "Rules" | "Layers" | "Tuning"): Promise<void> {
    await this.page.getByRole("radio", { name }).check();
  }

  async clickOn(drawn: Locator, options?: { clickCount: number }): Promise<void> {
    const { x, y, width, height } = await drawn.boundingBox();
    await this.page.mouse.click(x + width / 2, y + height / 2, options);
  }

  get toast(): Locator {
    return this.page.locator(".toasts");
  }

  async open(files: Readonly<Record<string, string>> = {}, game?: string): Promise<void> {
    for (const [path, text] of Object.entries(files)) this.write(path, text);
    this.server = await runEditor(this.folder, ...(game ? ["--game", join(this.folder, game)] : []));
    await this.page.goto(this.server.address);
    await expect(this.choice.or(this.field("Faults")).first()).toBeVisible();
  }

  openBandit(): Promise<void> {
    return this.open({ "bandit.yaml": BANDIT, "ambush.yaml": AMBUSH });
  }

  async openStock(name: string): Promise<void> {
    if (!this.server) await this.open();
    await this.field("Brain file").selectOption({ label: `${name}.yaml` });
    await expect(this.text).toContainText(/turnwise: \d/);
    await expect(this.page).toHaveTitle(`${name}.yaml · Turnwise`);
    await expect(this.choice).toBeVisible();
  }

  write(path: string, text: string): void {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), text);
  }

  read(path: string): string {
    return readFileSync(join(this.folder, path), "utf8");
  }

  field(label: string): Locator {
    return this.page.getByLabel(label, { exact: true });
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  region(name: string | RegExp): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  get choice(): Locator {
    return this.page.getByTestId("choice");
  }

  get text(): Locator {
    return this.field("The brain's text");
  }

  get rules(): Locator {
    return this.page.getByRole("list", { name: "Rules" }).locator("> li");
  }

  /** The figure beside an action's bar. */
  chance(action: string): Locator {
    return this.region("Chances").getByRole("button", { name: action }).locator(".figure");
  }

  async unfoldRule(place: number): Promise<void> {
    await this.rules.nth(place).getByRole("button").first().click();
  }

  async typeAtEnd(text: string): Promise<void> {
    await this.text.press("ControlOrMeta+End");
    await this.page.keyboard.insertText(text);
  }

  async enter(label: string, text: string): Promise<void> {
    await this.field(label).fill(text);
    await this.page.keyboard.press("Enter");
  }

  async save(): Promise<void> {
    await this.button(/^Save( a copy)?$/).click();
    await expect(this.page.getByText("Unsaved", { exact: true })).toBeHidden();
  }

  async step(count = 1): Promise<void> {
    const move = this.page.getByTestId("move");
    const first = Number((await move.innerText()).replace("Move ", ""));
    for (let done = 1; done <= count; done++) {
      await this.button("Step").click();
      await expect(move).toHaveText(`Move ${first + done}`);
    }
  }

  async runToTheEnd(): Promise<void> {
    await this.field("Pace").selectOption("Max");
    await this.button("Run").click();
    await expect(this.page.getByTestId("outcome")).toBeVisible({ timeout: 150_000 });
  }

  async drop(files: Readonly<Record<string, string>>): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle((entries) => {
      const transfer = new DataTransfer();
      for (const [name, text] of entries) transfer.items.add(new File([text], name));
      return transfer;
    }, Object.entries(files));
    await this.region("Stage").dispatchEvent("drop", { dataTransfer });
  }
}

export const test = base.extend<{ studio: Studio }>({
  async studio({ page }, use) {
    const problems: string[] = [];
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("pageerror", (error) => problems.push(String(error.stack)));
    page.on("request", (request) => new URL(request.url()).hostname !== "127.0.0.1" && problems.push(request.url()));
    const studio = new Studio(page);
    await use(studio);
    const found = [...problems];
    await page.goto("about:blank");
    studio.server?.stop();
    rmSync(studio.folder, { recursive: true });
    expect(found).toEqual([]);
  },
});

export { expect };
