// Draws the page. The user's text only ever becomes text nodes, so markup in it stays text.

import { endOf, textOf } from "./changes.js";
import { isUnknownWord } from "./ignoring.js";

const CARD_GAP = 10;
const CARET_MARGIN = 12;

export const element = (id) => document.getElementById(id);
const [backdrop, card, desk, status] = ["backdrop", "card", "desk", "status"].map(element);

export const enable = (id, enabled) => element(id).setAttribute("aria-disabled", !enabled);

export function say(message, failed = false) {
  // A screen reader would repeat it at every retry.
  if (status.textContent !== message) status.textContent = message;
  status.classList.toggle("failed", failed);
}

export function drawUnderlines(text, matches) {
  const copy = new DocumentFragment();
  let reached = 0;
  for (const match of matches) {
    const mark = document.createElement("mark");
    mark.textContent = textOf(match, text);
    mark.classList.toggle("unsafe", !match.safe);
    copy.append(text.slice(reached, match.offset), mark);
    reached = endOf(match);
  }
  // A last empty line takes no room unless something follows it.
  copy.append(text.slice(reached), "\n");
  backdrop.replaceChildren(copy);
}

export function drawIgnored(entries, onRestore) {
  const buttons = entries.map((entry) => button(entry.label, () => onRestore(entry)));
  for (const each of buttons) each.ariaLabel = each.title = `Stop ignoring ${each.textContent}`;
  element("ignored-list").replaceChildren(...buttons);
  element("ignored").hidden = !entries.length;
}

/** The number of the underline at a point of the window, or -1. */
export function underlineAt(x, y) {
  const isHit = (box) => box.left - 2 <= x && x <= box.right + 2 && box.top - 5 <= y && y <= box.bottom + 5;
  return [...backdrop.children].findIndex((mark) => [...mark.getClientRects()].some(isHit));
}

export function hideCard() {
  backdrop.querySelector(".current")?.classList.remove("current");
  if (card.contains(document.activeElement)) element("text").focus({ preventScroll: true });
  card.hidden = true;
}

export function showCard(match, number, onFix) {
  hideCard();
  const fixes = match.replacements.map(({ value }) => button(labelOf(value), () => onFix(value)));
  fixes[0]?.classList.add("primary");
  element("card-fixes").replaceChildren(...fixes);
  element("card-title").textContent = match.shortMessage;
  element("card-message").textContent = match.message;
  element("card-note").textContent = `Fix all leaves this to you, as ${match.heldBack}.`;
  element("card-note").hidden = !match.heldBack;
  element("card-link").href = new URL(match.rule.urls[0].value).hash.replace("#", "rules#");
  element("ignore-word").hidden = !isUnknownWord(match);
  card.hidden = false;
  const mark = backdrop.children[number];
  mark.classList.add("current");
  const [word, sheet] = [[...mark.getClientRects()].at(-1), backdrop.getBoundingClientRect()];
  card.style.top = `${word.bottom - sheet.top + CARD_GAP}px`;
  const furthest = sheet.width - card.offsetWidth - CARD_GAP;
  card.style.left = `${Math.max(0, Math.min(word.left - sheet.left, furthest))}px`;
}

/** Where there is no room for both, the word wins. */
export function revealCard() {
  card.scrollIntoView({ block: "nearest" });
  backdrop.querySelector(".current").scrollIntoView({ block: "nearest" });
}

export function revealCaret(offset) {
  const texts = document.createTreeWalker(backdrop, NodeFilter.SHOW_TEXT);
  while (offset >= texts.nextNode().length) offset -= texts.currentNode.length;
  const range = new Range();
  range.setStart(texts.currentNode, offset);
  range.setEnd(texts.currentNode, offset + 1);
  const [caret, seen] = [range.getClientRects()[0], desk.getBoundingClientRect()];
  if (!caret) return;
  const [above, below] = [caret.top - CARET_MARGIN - seen.top, caret.bottom + CARET_MARGIN - seen.bottom];
  desk.scrollTop += Math.min(above, Math.max(below, 0));
}

function labelOf(replacement) {
  return replacement.trim() || (replacement ? "One space" : "Remove");
}

function button(label, onClick) {
  return Object.assign(document.createElement("button"), { type: "button", textContent: label, onclick: onClick });
}
