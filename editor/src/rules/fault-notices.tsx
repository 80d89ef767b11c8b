import type { VNode } from "preact";
import type { Path } from "turnwise/inspect";
import { openFile, review } from "../brain/current.js";
import { Notice } from "../ui/surfaces.js";

/** The faults and warnings that lie within a part of the open file. */
export function FaultNotices({ path: within }: { path: Path }): VNode {
  const faults = review.value.faults.filter(
    ({ file, path = [] }) => file === openFile.value.path && within.every((key, index) => key === path[index]),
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
