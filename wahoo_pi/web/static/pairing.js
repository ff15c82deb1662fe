// This module pairs the browser, by the link in the box's QR code or by typing its short code.

import { html } from "./dom.js";
import { ask } from "./requests.js";
import { closeSheet, field, form, openSheet } from "./sheet.js";

const pair = async (code) => Boolean((await ask("/page/pair", { code })).answer);

/** Says whether this browser is paired. Gives undefined if the box allows no control at all. */
export async function isPaired() {
  const code = new URLSearchParams(location.hash.slice(1)).get("pair");
  if (code !== null) {
    history.replaceState(null, "", location.pathname);
    if (await pair(code)) return true;
  }
  const response = await fetch("/page/phone");
  if (response.status === 404) return undefined;
  if (!response.ok) throw new Error(response.statusText);
  return (await response.json()).paired;
}

export function askForCode(labels, onPaired) {
  const code = html("input", { id: "code", inputmode: "numeric", autocomplete: "one-time-code", maxlength: 12, required: "" });
  async function submit() {
    if (!(await pair(code.value))) return code.select();
    closeSheet();
    onPaired();
  }
  const send = html("button", { class: "main" }, labels.pair);
  openSheet(labels, labels.playHere, html("p", {}, labels.pairHow), form(submit, field(labels.code, code), send));
  code.focus();
}
