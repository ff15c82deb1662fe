// A sheet takes the page's place for one task. This module also makes the fields of its forms.
//
// Safari 15.0 knows nothing of <dialog>, so the sheet opens and closes by its attribute alone. The
// style sheet hides the page meanwhile, which keeps the keyboard and screen readers in the sheet.

import { button, html } from "./dom.js";
import { tell } from "./requests.js";

const sheet = html("dialog", { role: "dialog", "aria-modal": true, "aria-labelledby": "sheet-title", tabindex: -1 });
const header = html("header", {});
const body = html("div", { id: "sheet-body" });
let opener;

sheet.append(header, body);
document.body.append(sheet);
addEventListener("keydown", (event) => event.key === "Escape" && closeSheet());

/** Returns the element to fill. That is a new one each time, so a late answer cannot fill another's. */
export function openSheet(labels, title, ...children) {
  const content = html("div", {}, ...children);
  if (!sheet.hasAttribute("open")) opener = document.activeElement;
  header.replaceChildren(html("h2", { id: "sheet-title" }, title), button({}, closeSheet, labels.close));
  body.replaceChildren(content);
  setOpen(true);
  sheet.focus({ preventScroll: true });
  return content;
}

export function closeSheet() {
  if (!sheet.hasAttribute("open")) return;
  setOpen(false);
  opener?.focus({ preventScroll: true });
}

function setOpen(open) {
  sheet.toggleAttribute("open", open);
  document.body.classList.toggle("under-sheet", open);
  tell("");
}

export const waiting = (labels) => html("p", { role: "status", class: "waiting" }, labels.wait);

export const field = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);

/** `options` have a `value` of any type, and a `label`. */
export function select(options, chosen, onChoose, attributes = {}) {
  const element = html("select", attributes, ...options.map(({ value, label }) => html("option", { value }, label)));
  element.selectedIndex = options.findIndex(({ value }) => value === chosen);
  element.addEventListener("change", () => onChoose(options[element.selectedIndex].value));
  return element;
}

export function form(onSubmit, ...children) {
  const element = html("form", {}, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  return element;
}
