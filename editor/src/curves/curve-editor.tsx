import { ArrowLeftRight, Plus } from "lucide-preact";
import type { VNode } from "preact";
import type { Curve } from "turnwise";
import type { FactorDetails } from "turnwise/inspect";
import { IconButton } from "../ui/button.js";
import { Labelled, Select } from "../ui/inputs.js";
import { inspection } from "../why/inspection.js";
import { CurvePlot } from "./curve-plot.js";
import { isDrawable, reshape, SHAPES, type Shape, shapeOf, withPoint } from "./shapes.js";
import "./curves.css";

interface Props {
  readonly curve: Curve | undefined;
  /** The factor as it is before its curve. */
  readonly input: FactorDetails;
  readonly option: number | undefined;
  onChange(curve: Curve | undefined): void;
}

const SHAPE_NAMES = {
  linear: "straight",
  power: "power",
  logistic: "S-curve",
  bell: "bell",
  step: "step",
  points: "points",
};

export function CurveEditor({ curve, input, option, onChange }: Props): VNode {
  const values = inspection.value?.evaluate(input.score ? input : (input.of ?? 0)) ?? [];
  const inputs = [...new Set(values.filter((value): value is number => Number.isFinite(value)))];
  const present = values[option ?? -1];
  const isSound = curve !== undefined && isDrawable(curve);
  // A first curve spans the inputs at hand.
  const start = isSound ? curve : { from: Math.floor(Math.min(0, ...inputs)), to: Math.ceil(Math.max(1, ...inputs)) };
  return (
    <>
      <Labelled name="Curve">
        <Select
          label="Curve shape"
          value={curve ? shapeOf(curve) : ""}
          items={[{ value: "", label: "none" }, ...SHAPES.map((value) => ({ value, label: SHAPE_NAMES[value] }))]}
          onChange={(shape) => onChange(shape ? reshape(start, shape as Shape) : undefined)}
        />
        {isSound &&
          (curve.points ? (
            <IconButton icon={Plus} label="Add a point" onClick={() => onChange(withPoint(curve))} />
          ) : (
            <IconButton
              icon={ArrowLeftRight}
              label="Flip the curve"
              onClick={() => onChange({ ...curve, from: curve.to ?? 1, to: curve.from ?? 0 })}
            />
          ))}
      </Labelled>
      {isSound && (
        <CurvePlot
          curve={curve}
          inputs={inputs}
          present={Number.isFinite(present) ? present : undefined}
          onChange={onChange}
        />
      )}
    </>
  );
}
