// Undo and redo. The browsers' own take back one letter at a time here, and leave the restored text selected.

import { inverse } from "./changes.js";

// A step is its changes in order, and where the caret was before and after them.
const done = [];
const undone = [];
let typedStep = null;

export const canUndo = () => done.length > 0;
export const canRedo = () => undone.length > 0;

export function record(step) {
  done.push(step);
  undone.length = 0;
  typedStep = null;
}

/** Keys that follow one another make one step, until the next sentence starts. */
export function recordKey(step, textBefore) {
  const [{ offset, removed, inserted }] = step.changes;
  const follows = typedStep && offset <= typedStep.after && typedStep.after <= offset + removed.length;
  const startsSentence = inserted.trim() && /[.!?]\s$|\n$/.test(textBefore.slice(0, offset).slice(-2));
  if (follows && !startsSentence) {
    typedStep.changes.push(...step.changes);
    typedStep.after = step.after;
  } else {
    record(step);
    typedStep = step;
  }
}

export function endStep() {
  typedStep = null;
}

/** Each gives the step to take, if there is one. */
export const undo = () => reverse(done, undone);
export const redo = () => reverse(undone, done);

function reverse(from, to) {
  endStep();
  if (!from.length) return null;
  const { changes, before, after } = from.pop();
  to.push({ changes: changes.map(inverse).reverse(), before: after, after: before });
  return to.at(-1);
}
