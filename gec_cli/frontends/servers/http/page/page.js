// Keeps the text and its matches, and answers the writer's keys and clicks.

import { changed, difference, endOf, surviving, textOf } from "./changes.js";
import { check, Unavailable } from "./checking.js";
import * as history from "./history.js";
import * as ignoring from "./ignoring.js";
import { keep, recall } from "./storage.js";
import * as view from "./view.js";

const TYPING_DELAY = 350;
const RETRY_DELAY = 1000;
const TYPING = /^(insert(Text|CompositionText|LineBreak)|deleteContent(Backward|Forward))$/;
const CARET_KEYS = /^(Arrow\w+|Page\w+|Home|End|Escape)$/;
const area = view.element("text");

let text = recall("sessionStorage", "text", "");
/** The server's last answer, with its matches moved along by the edits since. */
let answer = { matches: [] };
let isChecked = false;
/** The matches that are not ignored, and the one whose card is open. */
let matches = [];
let current = null;
let timer, request;

function onInput(event) {
  const after = area.selectionEnd;
  const change = difference(text, area.value, after);
  if (change.removed === change.inserted) return;
  const step = { changes: [change], before: change.offset + change.removed.length, after };
  if (TYPING.test(event.inputType)) history.recordKey(step, text);
  else history.record(step);
  onEdit(step.changes);
}

function onEdit(changes) {
  text = area.value;
  keep("sessionStorage", "text", text);
  ignoring.follow(changes);
  answer.matches = changes.reduce(surviving, answer.matches);
  current = null;
  isChecked = false;
  draw();
  view.revealCaret(area.selectionEnd);
  view.say("Checking…");
  recheckAfter(TYPING_DELAY);
}

function recheckAfter(delay) {
  clearTimeout(timer);
  request?.abort();
  timer = setTimeout(recheck, delay);
}

async function recheck() {
  clearTimeout(timer);
  request?.abort();
  const { signal } = (request = new AbortController());
  try {
    answer = await check(text, signal);
    isChecked = true;
    draw();
  } catch (error) {
    if (signal.aborted) return;
    view.say(error.message, true);
    if (error instanceof Unavailable) recheckAfter(RETRY_DELAY);
  }
}

function draw() {
  matches = ignoring.notIgnored(answer.matches, text);
  view.drawUnderlines(text, matches);
  view.drawIgnored(ignoring.ignored(), restore);
  view.enable("fix-all", matches.some((match) => match.safe));
  view.enable("undo", history.canUndo());
  view.enable("redo", history.canRedo());
  view.enable("copy", text !== "");
  if (isChecked) view.say(summary());
  show(matches.find((match) => match.offset === current?.offset));
}

function summary() {
  const { shareInEnglish, whyIncomplete } = answer;
  if (!text.trim()) return "";
  if (shareInEnglish < 0.2 && !matches.length) return "This text is not English, so it was not checked";
  const [all, safe] = [matches.length, matches.filter((match) => match.safe).length];
  const count = all ? `${all} ${all === 1 ? "error" : "errors"}, ${safe} safe to fix` : "No errors found";
  const gap = whyIncomplete ?? (shareInEnglish < 0.9 && "what is not English was left out");
  return gap ? `${count}; ${gap}` : count;
}

function show(match) {
  current = match;
  if (match) view.showCard(match, matches.indexOf(match), (value) => fix([[match, value]]));
  else view.hideCard();
}

function openCard(match) {
  show(match);
  if (match) view.revealCard();
}

function goToError(backwards) {
  const caret = current?.offset ?? area.selectionStart;
  const match = backwards
    ? (matches.findLast(({ offset }) => offset < caret) ?? matches.at(-1))
    : (matches.find((other) => other !== current && other.offset >= caret) ?? matches[0]);
  if (!match) return;
  placeCaret(endOf(match));
  openCard(match);
}

function placeCaret(offset) {
  area.setSelectionRange(offset, offset);
  area.focus({ preventScroll: true });
}

/** Takes matches in order, each with its new text. The caret stays with its word. */
function fix(choices) {
  if (!choices.length) return;
  const changes = choices
    .map(([match, inserted]) => ({ offset: match.offset, removed: textOf(match, text), inserted }))
    .reverse();
  const before = area.selectionEnd;
  const after = changes.reduce(
    (caret, { offset, removed, inserted }) =>
      caret <= offset ? caret : Math.max(caret - removed.length, offset) + inserted.length,
    before,
  );
  const step = { changes, before, after };
  history.record(step);
  take(step);
}

function take(step) {
  if (!step) return;
  area.value = step.changes.reduce(changed, text);
  placeCaret(step.after);
  onEdit(step.changes);
}

const withFirstFix = (chosen) => chosen.map((match) => [match, match.replacements[0].value]);

async function fixAll() {
  // An edit can make the fix of a word beside it wrong.
  if (!isChecked) await recheck();
  if (isChecked) fix(withFirstFix(matches.filter((match) => match.safe)));
}

function restore(entry) {
  entry.restore();
  draw();
}

async function copy() {
  if (!text) return;
  try {
    await navigator.clipboard.writeText(text);
    view.say("Copied");
  } catch {
    area.focus();
    area.select();
    view.say("The browser would not copy; the text is selected for you to copy it", true);
  }
}

function onBeforeInput(event) {
  const { inputType } = event;
  if (area.selectionStart !== area.selectionEnd && !event.isComposing) history.endStep();
  if (inputType === "historyUndo") take(history.undo());
  else if (inputType === "historyRedo") take(history.redo());
  else if (inputType !== "insertLineBreak" || !current) return;
  else if (current.replacements.length) fix(withFirstFix([current]));
  else show(null);
  event.preventDefault();
}

function onKey(event) {
  const shortcut = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  if (CARET_KEYS.test(event.key)) return show(null);
  if (event.key === "F8") goToError(event.shiftKey);
  else if (shortcut === "z") take(event.shiftKey ? history.redo() : history.undo());
  else if (shortcut === "y" && event.ctrlKey) take(history.redo());
  else return;
  event.preventDefault();
}

const CLICKS = {
  text: ({ clientX, clientY }) =>
    openCard(area.selectionStart === area.selectionEnd ? matches[view.underlineAt(clientX, clientY)] : null),
  undo: () => take(history.undo()),
  redo: () => take(history.redo()),
  copy,
  "fix-all": fixAll,
  ignore() {
    ignoring.ignorePlace(current, textOf(current, text));
    draw();
  },
  "ignore-word"() {
    ignoring.ignoreWord(textOf(current, text));
    draw();
  },
};

for (const [id, listener] of Object.entries(CLICKS)) view.element(id).addEventListener("click", listener);
area.addEventListener("beforeinput", onBeforeInput);
area.addEventListener("input", onInput);
document.addEventListener("keydown", onKey);
// A phone's keyboard takes half of the window, just after the tap that opened a card.
visualViewport.addEventListener("resize", () => openCard(current));
// What was typed before this script ran is kept.
area.value ||= text;
area.setSelectionRange(0, 0);
onEdit([]);
