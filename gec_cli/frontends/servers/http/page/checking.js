// Asks the server about the paragraphs that it has not yet seen.

const BREAK = "\n\n";
let known = new Map();

/** The text's matches, in order. Offsets are UTF-16 units, as in JavaScript's own strings. */
export async function check(text, signal) {
  const paragraphs = text.split(BREAK);
  const fresh = [...new Set(paragraphs)].filter((paragraph) => paragraph.trim() && !known.has(paragraph));
  const answers = fresh.length ? await ask(fresh, signal) : new Map();
  signal.throwIfAborted();
  const answerTo = (paragraph) => answers.get(paragraph) ?? known.get(paragraph) ?? [];
  known = new Map(paragraphs.map((paragraph) => [paragraph, answerTo(paragraph)]));
  return [...withStarts(paragraphs)].flatMap(([paragraph, start]) =>
    known.get(paragraph).map((match) => moved(match, start)),
  );
}

export function moved(match, distance) {
  return { ...match, offset: match.offset + distance };
}

async function ask(paragraphs, signal) {
  const body = new URLSearchParams({ language: "auto", text: paragraphs.join(BREAK) });
  const response = await fetch("v2/check", { method: "POST", body, signal }).catch(() => {
    throw new Error("Error: the server does not answer. Is gec serve still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  const { matches, warnings } = await response.json();
  if (warnings.incompleteResults) throw new Error(`Error: ${warnings.incompleteResultsReason}`);
  const answers = new Map();
  for (const [paragraph, start] of withStarts(paragraphs)) {
    const inside = matches.filter(({ offset }) => start <= offset && offset <= start + paragraph.length);
    answers.set(paragraph, inside.map((match) => moved(match, -start)));
  }
  return answers;
}

function* withStarts(paragraphs) {
  let start = 0;
  for (const paragraph of paragraphs) {
    yield [paragraph, start];
    start += paragraph.length + BREAK.length;
  }
}
