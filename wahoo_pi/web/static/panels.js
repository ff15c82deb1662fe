// This module writes the words beside the board: the prompt, the choices, the players and the history.

import { smallDie } from "./die.js";
import { button, byId, html } from "./dom.js";
import { icon } from "./marble_art.js";
import { widest } from "./text_width.js";

export const cap = (key) => html("kbd", {}, String(key));
// A count stays on one line with its landmark.
const unbroken = (text) => text.replace(/ (?=\+|\d+$)/g, "\u00a0");
export const words = (text) => html("span", {}, unbroken(text));

export function showLabels({ language, labels }) {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-label]")) {
    element.textContent = labels[element.dataset.label];
  }
  for (const element of document.querySelectorAll("[data-name]")) {
    element.setAttribute("aria-label", labels[element.dataset.name]);
  }
}

/** `offered` lists the buttons that this phone has of its own. */
export function showNotice(labels, { title, lines, alert, menu, prompts, dice, rolling }, offered) {
  byId("die").replaceChildren(...dice.map(smallDie));
  byId("die").classList.toggle("rolling", rolling);
  byId("title").textContent = title;
  byId("lines").replaceChildren(...lines.map((line) => html("p", {}, unbroken(line))));
  byId("alert").textContent = alert;
  byId("keys").replaceChildren(...menu.map((line, n) => html("li", {}, cap(n + 1), words(line))));
  byId("prompts").replaceChildren(...promptLines(labels, prompts, offered));
}

/** The box's buttons are named in plain words, so that nobody taps them. A phone's own buttons replace them. */
function promptLines(labels, prompts, offered) {
  const line = ({ button: key, text }) =>
    html("p", {}, key && html("small", {}, labels.onBox.replace("{button}", key), " "), words(text));
  const has = (...ids) => offered.some(({ id }) => ids.includes(id));
  if (has("rematch")) return [];
  // The first prompt of a turn says who is next.
  if (has("roll", "face1")) return prompts.slice(0, 1).map(({ text }) => line({ text }));
  const isOffered = ({ text }) => offered.some(({ label }) => label.toLowerCase() === text.toLowerCase());
  return prompts.filter((prompt) => !isOffered(prompt)).map(line);
}

export function showChoices(choices) {
  const row = ({ keys, text, path }) =>
    html("li", path.length ? {} : { class: "stays" }, ...keys.map(cap), words(text));
  byId("choices").replaceChildren(...choices.map(row));
}

/** Partners sit side by side. The buttons last as long as the table, so that focus stays on one. */
export function seatPlayers({ seats, sides }, onSit) {
  const player = (seat) => {
    const text = html("span", {}, html("b", {}, seats[seat].name), " ", html("small", {}));
    return button({ "data-seat": seat }, () => onSit(seat), icon(seat, seats[seat]), text);
  };
  byId("players").replaceChildren(...sides.flat().map(player));
  const longestWord = widest(seats.flatMap(({ name }) => name.split(" ")));
  document.documentElement.style.setProperty("--longest-word", longestWord);
  document.documentElement.style.setProperty("--longest-name", widest(seats.map(({ name }) => name)));
}

export function showPlayers({ seats, labels }, shown, bottom) {
  const { marbles, robots = [], turn = null, winners = [], finishes = {}, over } = shown;
  for (const player of byId("players").children) {
    const seat = Number(player.dataset.seat);
    const { name, color, team } = seats[seat];
    const lasting = [team, name !== color && color, robots[seat]].filter(Boolean).join(" · ");
    const now = finishes[seat] ?? (seat === turn && !robots[seat] && labels.yourTurn);
    // While looking back, today's turn or finish is made invisible. Removing it would move the buttons.
    const today = now ? [html("span", { class: "today" }, lasting && " · ", now)] : [];
    player.querySelector("small").replaceChildren(lasting, ...today);
    player.hidden = !marbles[seat].length;
    player.classList.toggle("lit", over ? winners.includes(seat) : seat === turn);
    player.setAttribute("aria-current", seat === turn);
    player.setAttribute("aria-pressed", seat === bottom);
  }
}

/** `lines` are newest first. */
export function showHistory({ seats }, lines) {
  const row = ({ seat, face, text }) =>
    html("li", {}, seat in seats && icon(seat, seats[seat]), face && smallDie(face), words(text));
  byId("history").replaceChildren(...lines.map(row));
  byId("moves").hidden = !lines.length;
}
