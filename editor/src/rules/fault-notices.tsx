import type { VNode } from "preact";
import { openFile, review } from "../brain/current.js";
import type { Field } from "../brain/field.js";
import { Notice } from "../ui/surfaces.js";

/** The faults and warnings that lie within a field. */
export function FaultNotices({ field }: { field: Field }): VNode {
  const faults = review.value.faults.filter(
    ({ file, path = [] }) => file === openFile.value.path && field.path.every((key, index) => key === path[index]),
  );
  return (
    <>
      {faults.map(({ message, warning }) => (
        <Notice key={message} tone={warning ? "warn" : "bad"}>
          {message}
        </Notice>
      ))}
    </>
  );
}
