// Asks the server about the text. It is sent whole, as some checks compare its parts.

// With this, the server checks only the sentences that have changed.
const textSessionId = crypto.getRandomValues(new Uint32Array(4)).join("-");

/** A failure that may pass, as when the server is being restarted. */
export class Unavailable extends Error {}

/** Offsets in the matches are UTF-16 units, as in JavaScript's own strings. */
export async function check(text, signal) {
  const body = new URLSearchParams({ language: "auto", text, textSessionId });
  let response, reply;
  try {
    response = await fetch("v2/check", { method: "POST", body, signal });
    reply = await response.text();
  } catch {
    throw new Unavailable("Error: the server does not answer. Is gec serve still running?");
  }
  if (!response.ok) throw response.status > 500 ? new Unavailable(reply) : new Error(reply);
  const { matches, language, warnings } = JSON.parse(reply);
  return {
    matches,
    shareInEnglish: language.detectedLanguage.confidence,
    whyIncomplete: warnings.incompleteResultsReason,
  };
}
