// A change is { offset, removed, inserted }, and a span is anything with an offset and a length.

export const endOf = (span) => span.offset + span.length;
export const textOf = (span, text) => text.slice(span.offset, endOf(span));
export const inverse = ({ offset, removed, inserted }) => ({ offset, removed: inserted, inserted: removed });

export function changed(text, { offset, removed, inserted }) {
  return text.slice(0, offset) + inserted + text.slice(offset + removed.length);
}

/** The change that the user made, which ends at the caret. */
export function difference(before, after, caret) {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (tail < Math.min(shorter, after.length - caret) && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  while (head + tail < shorter && before[head] === after[head]) head++;
  return {
    offset: head,
    removed: before.slice(head, before.length - tail),
    inserted: after.slice(head, after.length - tail),
  };
}

/** The spans that the change leaves whole, each moved with its words. */
export function surviving(spans, { offset, removed, inserted }) {
  const growth = inserted.length - removed.length;
  return spans.flatMap((span) => {
    if (endOf(span) <= offset) return [span];
    return span.offset >= offset + removed.length ? [{ ...span, offset: span.offset + growth }] : [];
  });
}
