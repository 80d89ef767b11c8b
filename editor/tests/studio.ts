/** Each test's own folder, server and page. Any error in the browser's console, or request to another host, fails it. */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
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

export class Studio {
  readonly folder = mkdtempSync(join(tmpdir(), "turnwise-studio-"));
  server: RunningEditor | undefined;

  constructor(readonly page: Page) {}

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

  region(name: string): Locator {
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
