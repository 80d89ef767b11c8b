/** Starts a project's own engine, database and plugins, with nothing drawn or heard. */
import { InputError } from "../../brain/fault.js";
import { unknownName } from "../../brain/nearest.js";
import { inert } from "./inert.js";
import type { Loose, ProjectFiles, WholeEngine } from "./realm.js";

export interface PluginEntry {
  readonly name: string;
  readonly status: boolean;
  readonly parameters: Readonly<Record<string, string>>;
}

export interface Booted {
  readonly engine: WholeEngine;
  /** What the Plugin Manager has for Turnwise itself, which is not loaded from the project. */
  readonly parameters: Readonly<Record<string, string>>;
  /** The plugins that threw, each with why. An engine that has any is half changed, and of no use. */
  readonly failed: ReadonlyMap<string, string>;
  /** The plugins whose changes to the course of a battle were taken out again. */
  readonly overruled: readonly string[];
  /** The lists that those changes would have kept on BattleManager, such as an action sequence's steps. */
  readonly queues: readonly string[];
  /** The plugins that have a hand in choosing enemies' actions. What they decide, Turnwise leaves alone. */
  readonly rivals: readonly string[];
}

export const OWN_PLUGIN = "Turnwise";

/** Why a plugin is left out, when the user said so. The name `all` then stands for every one. */
export const ASKED = "as asked";

const SCRIPTS = ["core", "managers", "objects", "scenes", "sprites", "windows"];
const BROWSER = [
  ...["PIXI", "document", "screen", "localforage", "effekseer", "pako", "FPSMeter"],
  ...[
    "Image",
    "Audio",
    "FontFace",
    "HTMLElement",
    "HTMLCanvasElement",
    "CanvasGradient",
    "CanvasRenderingContext2D",
    "alert",
    "confirm",
    "open",
  ],
  ...[
    "addEventListener",
    "requestAnimationFrame",
    "setTimeout",
    "setInterval",
    "clearTimeout",
    "clearInterval",
    "fetch",
  ],
];
const SILENT_MANAGERS = ["AudioManager", "SoundManager", "ImageManager", "EffectManager", "FontManager"];
const SCENE_CHANGES = ["goto", "push", "pop", "exit", "stop", "snapForBackground"];

/** The methods of BattleManager that say who acts when. Plugins tie these to sprites and windows, which are not here. */
const COURSE =
  /^(update\w*|(start|end)(Input|Turn|Action|BattlerActions|AllBattlersTurn)|process(Turn|ForcedAction)|getNextSubject|isBusy|isInputting|(force|queueForce)Action|isActionForced|selectNext\w+|check(BattleEnd|Abort|Tpb\w+)|is(Active)?Tpb)$/;

const nothing = (): void => {};

export const pluginFile = (name: string): string => `js/plugins/${name}.js`;

/** The plugin that an error came out of, or else passed through. */
export function culpritOf(error: unknown): string | undefined {
  return /js\/plugins\/(.+?)\.js\b/.exec(String((error as Error | undefined)?.stack))?.[1];
}

export function reasonOf(error: unknown): string {
  return String((error as Error | undefined)?.message ?? error).split("\n")[0];
}

function defineAll(global: object, values: Loose): void {
  for (const [name, value] of Object.entries(values))
    Reflect.defineProperty(global, name, { value, writable: true, configurable: true });
}

/** Gives the scripts a browser, whose requests read the project's files. Returns what answers those that wait. */
function imitateBrowser(global: object, { read }: ProjectFiles): () => void {
  const waiting: (() => void)[] = [];
  class Request {
    status = 0;
    readyState = 0;
    responseText = "";
    onload?: () => void;
    onreadystatechange?: () => void;
    private path = "";
    private isAsync = true;
    overrideMimeType = nothing;
    setRequestHeader = nothing;
    open(_: string, address: string, isAsync = true): void {
      this.path = decodeURI(address).replace(/\?.*/, "");
      this.isAsync = isAsync;
    }
    send(): void {
      const text = read(this.path);
      Object.assign(this, { status: text === undefined ? 404 : 200, readyState: 4, responseText: text ?? "" });
      if (!this.isAsync || text === undefined) return;
      waiting.push(() => {
        try {
          this.onreadystatechange?.();
          this.onload?.();
        } catch (error) {
          if ((error as Error).name !== "SyntaxError") throw error;
          throw new InputError([{ file: this.path, message: `this is not JSON: ${reasonOf(error)}` }]);
        }
      });
    }
  }
  defineAll(global, {
    ...Object.fromEntries(BROWSER.map((name) => [name, inert()])),
    window: global,
    self: global,
    console: inert(),
    // There are no saved games.
    LZString: Object.assign(inert(), { decompressFromBase64: () => "" }),
    localStorage: { getItem: () => null, setItem: nothing, removeItem: nothing },
    navigator: { userAgent: "", platform: "", language: "en" },
    location: { search: "", href: "", pathname: "" },
    performance: { now: () => 0 },
    XMLHttpRequest: Request,
  });
  return () => {
    while (waiting.length > 0) waiting.shift()?.();
  };
}

function methodsOf(owner: Loose): [string, unknown][] {
  const descriptors = Object.entries(Object.getOwnPropertyDescriptors(owner));
  return descriptors.flatMap(([name, { value }]) => (typeof value === "function" ? [[name, value]] : []));
}

function silence(engine: WholeEngine): void {
  for (const manager of SILENT_MANAGERS.map((name) => engine[name] ?? {}))
    for (const [name] of methodsOf(manager)) manager[name] = /^(load|reserve)/.test(name) ? inert() : nothing;
  for (const name of SCENE_CHANGES) engine.SceneManager[name] = nothing;
}

function loadDatabase(engine: WholeEngine, answer: () => void): void {
  const { DataManager, Scene_Boot } = engine;
  DataManager.loadDatabase();
  answer();
  const missing = DataManager._databaseFiles.find(({ name }: Loose) => !engine[name]);
  if (missing) throw new InputError([{ file: `data/${missing.src}`, message: "there is no such file" }]);
  // Plugins read their note tags in one of these three.
  DataManager.isDatabaseLoaded();
  const scene = Object.create(Scene_Boot?.prototype ?? null);
  scene.onDatabaseLoaded?.();
  scene.start?.();
  DataManager.makeEmptyMap();
}

/** `skipped` are the plugins to leave out. */
export function boot(files: ProjectFiles, skipped: ReadonlyMap<string, string>): Booted {
  const realm = files.createRealm();
  const engine = realm.global as WholeEngine;
  const answer = imitateBrowser(engine, files);
  const run = (file: string): void => {
    const code = files.read(file);
    if (code === undefined) throw new Error("there is no such file");
    realm.run(code, file);
  };
  const prefix = files.read("js/rmmz_core.js") === undefined ? "rpg" : "rmmz";
  for (const file of [...SCRIPTS.map((name) => `js/${prefix}_${name}.js`), "js/plugins.js"]) {
    try {
      run(file);
    } catch (error) {
      throw new InputError([{ file, message: reasonOf(error) }]);
    }
  }
  silence(engine);
  Object.assign(engine.Scene_Boot.prototype, {
    start: () => engine.DataManager.createGameObjects(),
    onDatabaseLoaded: nothing,
  });

  const { BattleManager, PluginManager } = engine;
  const course = methodsOf(BattleManager).filter(([name]) => COURSE.test(name));
  const listed = Array.from<PluginEntry>(engine.$plugins ?? []);
  const plugins = listed.filter(({ status }) => status);
  const names = ["all", ...listed.map(({ name }) => name)];
  const stranger = [...skipped].find(([name, reason]) => reason === ASKED && !names.includes(name));
  if (stranger) throw new Error(unknownName("plugin", stranger[0], names));
  const wanted = plugins.filter(({ name }) => name !== OWN_PLUGIN && !skipped.has(name) && !skipped.has("all"));
  const [failed, overruled, rivals] = [new Map<string, string>(), [] as string[], [] as string[]];
  const queues = new Set<string>();
  const chooser = (): unknown => (engine.Game_Enemy.prototype as Loose).makeActions;
  PluginManager.loadScript = nothing;
  PluginManager.setup(wanted);
  for (const name of new Set(wanted.map((plugin) => plugin.name))) {
    const chooserBefore = chooser();
    defineAll(engine.document, { currentScript: { src: pluginFile(name) } });
    try {
      run(pluginFile(name));
    } catch (error) {
      failed.set(name, reasonOf(error));
    }
    if (chooser() !== chooserBefore) rivals.push(name);
    const changed = course.flatMap(([method, original]) =>
      BattleManager[method] === original ? [] : String(BattleManager[method]),
    );
    if (changed.length > 0) overruled.push(name);
    for (const [, queue] of changed.join().matchAll(/this\.(_\w+)\s*=\s*\[/g)) queues.add(queue);
    Object.assign(BattleManager, Object.fromEntries(course));
  }
  silence(engine);
  try {
    if (failed.size === 0) loadDatabase(engine, answer);
  } catch (error) {
    const culprit = culpritOf(error);
    if (!culprit || skipped.has(culprit)) throw error;
    failed.set(culprit, reasonOf(error));
  }
  return {
    engine,
    parameters: plugins.find(({ name }) => name === OWN_PLUGIN)?.parameters ?? {},
    failed,
    overruled,
    queues: [...queues],
    rivals,
  };
}
