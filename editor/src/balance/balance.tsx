/** How hard the encounter on the stage is for one side, as one of the game's settings is dragged. */
import { SlidersHorizontal } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { showNumber } from "turnwise/inspect";
import { type Entrant, findEntrant, type Score, type SettingScale, scoreOf, settingScale } from "turnwise/lab";
import { brain, type GoodBrain, isFaulty, openFile } from "../brain/current.js";
import { gameScene } from "../scene/catalogue.js";
import { pause } from "../scene/playback.js";
import { scene } from "../scene/scene.js";
import { describeSetup, entrantOf, stockPlayers } from "../scene/seats.js";
import { moment } from "../scene/timeline.js";
import { openScene } from "../shell/session.js";
import { Button } from "../ui/button.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { battleCounts, Estimate, EstimatePlot } from "../ui/estimate.js";
import { type Item, NumberInput, Select, Slider } from "../ui/inputs.js";
import { Notice } from "../ui/surfaces.js";
import { complain } from "../ui/toasts.js";
import type { GameSpec } from "../worker/games.js";
import { Pool } from "../worker/pool.js";
import { Survey } from "./survey.js";
import "./balance.css";

const OPEN = "";
const SIZES = battleCounts(50, 200, 1000);
/** A drag passes many values on its way. */
const REST_MILLISECONDS = 120;
/** A setting with no range is shown from a quarter of its value to four times that. */
const REACH = 4;

/** Only a win counts: a draw is no win for the side that has to get past the encounter. */
function byWins(tally: Score): Score {
  const { score, interval } = scoreOf("W".repeat(tally.wins).padEnd(tally.battles, "L"), false);
  return { ...tally, score, interval };
}

function RatePlot({ survey, scale, value }: { survey: Survey; scale: SettingScale; value: number }): VNode {
  const played = [...survey.scores.value].sort(([a], [b]) => a - b);
  // Round figures, where the scale is wide enough for them to differ.
  const digits = scale.max > 2 * scale.min ? 2 : 4;
  const ticks = new Set([0, 0.25, 0.5, 0.75, 1].map((position) => Number(scale.valueAt(position).toPrecision(digits))));
  return (
    <EstimatePlot
      label="The win rate at each value that has been played"
      points={played.map(([at, tally]) => ({
        position: scale.positionOf(at),
        score: byWins(tally),
        dot: at === value ? 5 : 3,
      }))}
      ticks={[...ticks].map((at) => ({ position: scale.positionOf(at), text: showNumber(at, 4) }))}
      marker={scale.positionOf(value)}
    />
  );
}

function scaleOf(name: string | undefined): SettingScale | undefined {
  try {
    return name === undefined ? undefined : settingScale(scene.value.game, name, { reach: REACH });
  } catch {
    return undefined;
  }
}

/** Grouped by all but the last part of a dotted name. */
const settingItems = (names: readonly string[]): Item[] =>
  names.map((value) => ({
    value,
    label: value.split(".").slice(-2).join(" › "),
    group: value.includes(".") ? value.split(".")[0] : undefined,
  }));

function BalanceForm({ open, spec, teams }: { open: GoodBrain; spec: GameSpec; teams: readonly string[] }): VNode {
  const { game, id, title } = scene.value;
  const names = Object.keys(game.settings ?? {});
  const presentValue = (name: string | undefined): number => game.settings?.[name ?? ""]?.value ?? 0;
  const [choice, setChoice] = useState({
    side: teams[0],
    player: ["typical", "engine", "moderate"].find((name) => stockPlayers.value.includes(name)) ?? OPEN,
    opponent: OPEN,
    setting:
      names.find((name) => name === "level") ??
      names.filter((name) => /hp$/i.test(name)).sort((a, b) => presentValue(b) - presentValue(a))[0] ??
      names.at(0),
    battles: "200",
  });
  const { side, setting } = choice;
  const [value, setValue] = useState(presentValue(setting));
  const scale = useMemo(() => scaleOf(setting), [setting]);
  const pool = useMemo(() => new Pool(spec, open.loaded.name), []);
  const survey = useMemo(() => {
    const entrant = (name: string): Entrant =>
      name === OPEN ? entrantOf(openFile.value.path, open) : findEntrant(game, name);
    const players = [entrant(choice.player), entrant(choice.opponent)] as const;
    return new Survey({ game, side, players, setting, battles: Number(choice.battles) }, pool);
  }, [choice]);
  useEffect(() => () => pool.stop(), []);
  useEffect(() => {
    const stopper = new AbortController();
    const timer = setTimeout(() => survey.measure(value, stopper.signal), REST_MILLISECONDS);
    return () => {
      clearTimeout(timer);
      stopper.abort();
    };
  }, [survey, value]);

  const menu = (key: keyof typeof choice, label: string, items: readonly Item[]): VNode => (
    <Select
      label={label}
      value={choice[key] ?? ""}
      items={items}
      onChange={(next) => {
        setChoice({ ...choice, [key]: next });
        if (key === "setting") setValue(presentValue(next));
      }}
    />
  );
  const useOnStage = (): void => {
    closeDialog();
    gameScene(id, title, { ...spec, settings: { ...spec.settings, [String(setting)]: value } }).then(
      openScene,
      complain,
    );
  };
  const players = [
    { value: OPEN, label: openFile.value.path },
    ...stockPlayers.value.map((name) => ({ value: name, group: "The game's own players" })),
  ];
  const score = survey.scores.value.get(value);
  const error = survey.error.value;
  return (
    <>
      <div class="row wrap matchup">
        The side{" "}
        {menu(
          "side",
          "Side",
          teams.map((team) => ({ value: team })),
        )}{" "}
        played by {menu("player", "Played by", players)} against {menu("opponent", "Against", players)}
      </div>
      {isFaulty.value && <Notice tone="warn">The text has a fault, so the last good brain stands in for it.</Notice>}
      {game.notices?.length ? <Notice tone="warn">{game.notices.join(" ")}</Notice> : null}
      {error && <Notice tone="bad">{error}</Notice>}
      <Estimate
        tone="accent"
        title={`Wins for ${side}${setting === undefined ? "" : `, with ${setting} at ${showNumber(value, 4)}`}`}
        score={score && byWins(score)}
        note={score && !error && score.battles < survey.question.battles && <p class="hint">Still playing…</p>}
        waiting={error ? undefined : "Playing…"}
      >
        {scale && <RatePlot survey={survey} scale={scale} value={value} />}
      </Estimate>
      {setting === undefined ? (
        <Notice>
          This game has no settings to turn. Give it some, such as a boss's HP, under “settings” in its code.
        </Notice>
      ) : (
        <div class="row turning">
          {menu("setting", "Setting", settingItems(names))}
          {scale && (
            <Slider
              key={setting}
              label="The setting's value"
              value={scale.positionOf(value)}
              max={1}
              step={0.005}
              onChange={(position) => setValue(scale.valueAt(position))}
            />
          )}
          <NumberInput
            label="The setting's value, exactly"
            value={value}
            whenDone
            onChange={(next) => setValue(next ?? value)}
          />
        </div>
      )}
      <div class="row">
        <span class="hint grow">In {describeSetup()}. Your game's files are not changed.</span>
        {menu("battles", "Number of battles", SIZES)}
        <Button disabled={value === presentValue(setting) || error !== undefined} onClick={useOnStage}>
          Watch it at this value
        </Button>
      </div>
    </>
  );
}

export function Balance(): VNode {
  const [open, { spec }, teams] = [brain.value, scene.value, moment.value?.teams.map(String)];
  const start = (): void => {
    pause();
    if (open && spec && teams) void openDialog("Balance", <BalanceForm open={open} spec={spec} teams={teams} />);
  };
  return (
    <Button icon={SlidersHorizontal} disabled={!open || !spec || !teams} onClick={start}>
      Balance
    </Button>
  );
}
