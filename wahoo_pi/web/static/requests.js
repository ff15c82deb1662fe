// This module asks the box for things, and tells the player when the box says no.

import { button, byId } from "./dom.js";

const PATIENCE_MS = { POST: 15_000, GET: 90_000, file: 600_000 }; // A Pi Zero is slow to read many games.
const GLANCE_MS = 2_500;

let clearing;

/** Sends `body` as JSON, if there is one. Gives `{ answer }`, or `{ error }` once the player has been told why. */
export function ask(path, body) {
  const sent = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return request(path, sent, PATIENCE_MS[body ? "POST" : "GET"], (response) => response.json());
}

/** Sends a zip file, and gives what `ask` gives. */
export function upload(path, file) {
  const sent = { method: "POST", headers: { "Content-Type": "application/zip" }, body: file };
  return request(path, sent, PATIENCE_MS.file, (response) => response.json());
}

/** Saves what the box sends as a file, and says whether it came. A plain link could not tell of a refusal. */
export async function download(path) {
  const read = async (response) => [await response.blob(), response.headers.get("Content-Disposition")];
  const { answer } = await request(path, {}, PATIENCE_MS.file, read);
  if (!answer) return false;
  const [file, disposition] = answer;
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file) });
  link.download = disposition.match(/filename="(.+)"/)[1];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), PATIENCE_MS.file);
  return true;
}

async function request(path, sent, patience, read) {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), patience);
  tell("");
  try {
    const response = await fetch(path, { ...sent, signal: waiting.signal });
    if (response.ok) return { answer: await read(response) };
    const { error, text } = await response.json();
    tell(text, { briefly: error === "repeat" });
    if (error === "unpaired") dispatchEvent(new Event("unpaired"));
    return { error };
  } catch {
    tell(byId("told").dataset.silence);
    return { error: "silence" };
  } finally {
    clearTimeout(timer);
  }
}

/** Shows a sentence until the next request or a tap on it. It moves into an open sheet, which would cover it. */
export function tell(text, { briefly = false } = {}) {
  const told = byId("told");
  told.replaceChildren(...(text ? [button({}, () => tell(""), text)] : []));
  const room = document.querySelector("dialog[open]") ?? document.body;
  if (told.parentElement !== room) room.prepend(told);
  clearTimeout(clearing);
  if (briefly) clearing = setTimeout(() => tell(""), GLANCE_MS);
}
