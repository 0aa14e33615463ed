import { check, moved } from "./checking.js";

const TYPING_DELAY = 350;
const CARD_GAP = 10;
const element = (id) => document.getElementById(id);
const [area, backdrop, card, status] = ["text", "backdrop", "card", "status"].map(element);

let text = "";
let matches = [];
let current = null;
let timer, request;
const ignored = new Set();

const endOf = (match) => match.offset + match.length;
const identity = (match) => `${match.sentence}\n${match.message}`;
const markOf = (match) => backdrop.children[matches.indexOf(match)];
const enable = (id, enabled) => element(id).setAttribute("aria-disabled", !enabled);

function onEdit() {
  matches = surviving(matches, text, area.value);
  text = area.value;
  current = null;
  draw();
  clearTimeout(timer);
  request?.abort();
  say("Checking…");
  timer = setTimeout(recheck, TYPING_DELAY);
}

/** Underlines away from an edit move with their words until the next answer comes. */
function surviving(matches, before, after) {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const earlier = matches.filter((match) => endOf(match) < head);
  const later = matches.filter((match) => match.offset > before.length - tail);
  return [...earlier, ...later.map((match) => moved(match, after.length - before.length))];
}

async function recheck() {
  const { signal } = (request = new AbortController());
  try {
    const found = await check(text, signal);
    matches = found.filter((match) => !ignored.has(identity(match)));
    draw();
    sayCount();
  } catch (error) {
    if (!signal.aborted) say(error.message, true);
  }
}

function say(message, failed = false) {
  status.textContent = message;
  status.classList.toggle("failed", failed);
}

function sayCount() {
  const [all, safe] = [matches.length, matches.filter((match) => match.safe).length];
  if (all) say(`${all} ${all === 1 ? "error" : "errors"}, ${safe} safe to fix`);
  else say(text.trim() ? "No errors found" : "");
}

/** The user's text only ever becomes text nodes, so markup in it stays text. */
function draw() {
  const copy = new DocumentFragment();
  let reached = 0;
  for (const match of matches) {
    const mark = document.createElement("mark");
    mark.textContent = text.slice(match.offset, endOf(match));
    mark.classList.toggle("unsafe", !match.safe);
    copy.append(text.slice(reached, match.offset), mark);
    reached = endOf(match);
  }
  // A last empty line takes no room unless something follows it.
  copy.append(text.slice(reached), "\n");
  backdrop.replaceChildren(copy);
  enable("fix-all", matches.some((match) => match.safe));
  enable("undo", document.queryCommandEnabled("undo"));
  show(current && matches.find((match) => match.offset === current.offset));
}

function show(match) {
  backdrop.querySelector(".current")?.classList.remove("current");
  current = match;
  if (!match && card.contains(document.activeElement)) area.focus({ preventScroll: true });
  card.hidden = !match;
  if (!match) return;
  const fix = match.replacements[0]?.value.trim();
  element("card-title").textContent = match.shortMessage;
  element("card-message").textContent = match.message;
  element("card-note").hidden = match.safe || fix === undefined;
  element("fix").hidden = fix === undefined;
  element("fix").textContent = fix || "Remove";
  const mark = markOf(match);
  mark.classList.add("current");
  const [word, sheet] = [[...mark.getClientRects()].at(-1), backdrop.getBoundingClientRect()];
  card.style.top = `${word.bottom - sheet.top + CARD_GAP}px`;
  const furthest = sheet.width - card.offsetWidth - CARD_GAP;
  card.style.left = `${Math.max(0, Math.min(word.left - sheet.left, furthest))}px`;
}

function step(backwards) {
  const caret = current?.offset ?? area.selectionStart;
  const match = backwards
    ? (matches.findLast(({ offset }) => offset < caret) ?? matches.at(-1))
    : (matches.find((other) => other !== current && other.offset >= caret) ?? matches[0]);
  if (!match) return;
  area.setSelectionRange(match.offset, match.offset);
  show(match);
  // Leaving the card first makes a screen reader announce it again.
  area.focus({ preventScroll: true });
  card.querySelector("button:not([hidden])").focus({ preventScroll: true });
  card.scrollIntoView({ block: "nearest" });
}

function fix(chosen) {
  if (!chosen.length) return;
  let [reached, fixed] = [chosen[0].offset, ""];
  for (const match of chosen) {
    fixed += text.slice(reached, match.offset) + match.replacements[0].value;
    reached = endOf(match);
  }
  show(null);
  area.focus({ preventScroll: true });
  area.setSelectionRange(chosen[0].offset, reached);
  edit(fixed ? "insertText" : "delete", fixed);
}

/** execCommand is the only way to edit that the browser's own undo knows of. */
function edit(command, value) {
  // It fires an event for each line, and one redrawing is enough.
  area.removeEventListener("input", onEdit);
  document.execCommand(command, false, value);
  area.addEventListener("input", onEdit);
  onEdit();
}

function ignore() {
  ignored.add(identity(current));
  matches = matches.filter((match) => !ignored.has(identity(match)));
  draw();
  sayCount();
}

function undo() {
  area.focus({ preventScroll: true });
  edit("undo");
}

area.addEventListener("input", onEdit);
area.addEventListener("click", () => {
  const caret = area.selectionStart === area.selectionEnd ? area.selectionStart : -1;
  show(matches.find((match) => match.offset <= caret && caret <= endOf(match)));
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") show(null);
  if (event.key === "F8") {
    event.preventDefault();
    step(event.shiftKey);
  }
});
window.addEventListener("resize", () => show(current));
element("fix").addEventListener("click", () => fix([current]));
element("fix-all").addEventListener("click", () => fix(matches.filter((match) => match.safe)));
element("ignore").addEventListener("click", ignore);
element("undo").addEventListener("click", undo);
onEdit();
