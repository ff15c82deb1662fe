// This form sets up a game. The box lists the choices, and judges the whole when it is sent.
//
// `paint` is the wooden board's colors in the order of play, and `players` has one row for each of
// them. Giving a player another color moves the player, and leaves the paint as it is.

import { drawBoard } from "./board.js";
import { button, html, svg } from "./dom.js";
import { icon } from "./marble_art.js";
import { ask } from "./requests.js";
import { field, form, openSheet, select, waiting } from "./sheet.js";

export async function setUp(labels, act) {
  const content = openSheet(labels, labels.newGame, waiting(labels));
  const { answer } = await ask("/page/setup");
  content.replaceChildren(...(answer ? [new SetupForm(labels, answer, act).element] : []));
}

class SetupForm {
  constructor(labels, choices, act) {
    Object.assign(this, { labels, choices, chosen: choices.chosen });
    const { chosen } = this;
    this.paint = chosen.seats.map(({ color }) => color);
    this.players = chosen.seats;
    this.colors = html("details", {});
    this.picture = html("div", { class: "wood", role: "img", "aria-label": labels.board }, svg("svg", {}));
    this.seats = html("div", { id: "setup-seats" });
    this.rules = html("details", {});
    this.game = html("div", { class: "part" });
    const preset = ({ label, rules }) => button({ class: "preset" }, () => this.#usePreset(rules), label);
    this.presets = choices.presets.map(preset);
    this.houseRules = html("div", { class: "part" }, html("h3", {}, labels.rules), html("div", { class: "presets" }, ...this.presets), this.rules);
    this.element = form(
      () => act({ do: "start", ...chosen, seats: this.#inOrder.map((player) => this.#asSent(player)) }),
      field(labels.way, select(choices.ways, chosen.way, (way) => this.#useWay(way))),
      this.game,
      html("h3", {}, labels.players),
      this.seats,
      html("datalist", { id: "people" }, ...choices.people.map(({ name }) => html("option", { value: name }))),
      this.colors,
      this.houseRules,
      html("p", { class: "hint" }, labels.putAside),
      html("button", { class: "main" }, labels.start),
    );
    this.#useWay(chosen.way);
    this.#drawRules();
  }

  get #hasMarbles() {
    return this.chosen.way !== "turns";
  }

  /** The first kind of player is a person and the last is nobody. Robots need marbles. */
  get #kinds() {
    const { players } = this.choices;
    return this.#hasMarbles ? players : [players[0], players[players.length - 1]];
  }

  #useWay(way) {
    this.chosen.way = way;
    const kinds = this.#kinds.map(({ value }) => value);
    for (const each of this.players) if (!kinds.includes(each.player)) each.player = kinds[kinds.length - 1];
    this.game.replaceChildren(...(this.#hasMarbles ? this.#boardFields() : this.#diceFields()));
    this.houseRules.hidden = !this.#hasMarbles;
    this.#drawSeats();
  }

  #boardFields() {
    const { labels, choices, chosen } = this;
    const counts = choices.marbles.map((value) => ({ value, label: String(value) }));
    const marbles = field(labels.marblesEach, select(counts, chosen.marbles, (count) => (chosen.marbles = count)));
    return [
      field(labels.boardShape, select(choices.boards, chosen.board, (board) => this.#useBoard(board))),
      html("div", { id: "setup-board" }, this.picture, html("div", {}, marbles)),
    ];
  }

  /** Doubles need two dice, so each of these two choices puts the other right. */
  #diceFields() {
    const { labels, choices, chosen } = this;
    const extraRolls = choices.extraRolls.map(({ value }) => value);
    chosen.extraRoll = extraRolls.find((value) => `${value}` === `${chosen.extraRoll}`);
    const dice = select(choices.dice, chosen.dice, (count) => {
      chosen.dice = count;
      if (count === 1 && chosen.extraRoll === "doubles") [chosen.extraRoll, extra.selectedIndex] = [extraRolls[0], 0];
    });
    const extra = select(choices.extraRolls, chosen.extraRoll, (value) => {
      chosen.extraRoll = value;
      if (value === "doubles") dice.value = chosen.dice = 2;
    });
    const bySeats = new Map([...choices.boards].reverse().concat(this.#board).map(({ seats, value }) => [seats, value]));
    const seats = [...bySeats].sort().map(([count, value]) => ({ value, label: String(count) }));
    return [
      field(labels.dice, dice),
      field(labels.extraRoll, extra),
      field(labels.seats, select(seats, chosen.board, (board) => this.#useBoard(board))),
    ];
  }

  get #board() {
    return this.choices.boards.find(({ value }) => value === this.chosen.board);
  }

  get #inOrder() {
    return this.paint.map((color) => this.players.find((player) => player.color === color));
  }

  #color(color) {
    return this.choices.colors.find(({ value }) => value === color);
  }

  #known(name) {
    return this.choices.people.find((person) => person.name.toLowerCase() === name.toLowerCase());
  }

  /** Says whether a new name was typed over somebody who now has no seat. That may be a mended spelling. */
  #mayMend({ person, name }) {
    const seated = this.players.some((other) => this.#known(other.name)?.number === person?.number);
    return Boolean(person && name && !this.#known(name) && !seated);
  }

  /** A person goes by their number, because they may be renamed on the box while the form is open. */
  #asSent(player) {
    const known = this.#known(player.name);
    if (known && known.number !== player.person?.number) return { ...player, name: known.name, person: known };
    return { ...player, mends: this.#mayMend(player) && player.mends };
  }

  /** Those who sat at the last board keep their seats and colors. */
  #useBoard(board) {
    const { choices } = this;
    this.chosen.board = board;
    const colors = [...this.paint, ...this.#board.colors, ...choices.colors.map(({ value }) => value)];
    this.paint = [...new Set(colors)].slice(0, this.#board.seats);
    this.players = this.#inOrder.map((player, n) => player ?? { player: choices.players[0].value, name: "", color: this.paint[n] });
    this.#drawSeats();
  }

  /** The player changes places with whoever has that color. */
  #useColor(player, color) {
    this.players.find((other) => other.color === color).color = player.color;
    player.color = color;
    this.#drawSeats();
  }

  /** Everybody keeps their seat. If another seat had that color, it takes this seat's in exchange. */
  #repaint(seat, color) {
    const was = this.paint[seat];
    const swapped = (each) => (each === was ? color : each === color ? was : each);
    this.paint = this.paint.map(swapped);
    for (const player of this.players) player.color = swapped(player.color);
    this.#drawSeats();
  }

  #usePreset(rules) {
    Object.assign(this.chosen.rules, rules);
    this.#drawRules();
  }

  #drawSeats() {
    const { labels, choices } = this;
    const focused = document.activeElement.id;
    const painted = (color, seat) =>
      field(`${seat + 1}`, select(choices.colors, color, (other) => this.#repaint(seat, other), { id: `paint-${seat}` }));
    this.questions = [];
    this.seats.replaceChildren(...this.players.map((player, n) => this.#row(player, n)));
    this.colors.replaceChildren(
      html("summary", {}, labels.paint),
      html("p", { class: "hint" }, labels.paintHow),
      ...this.paint.map(painted),
    );
    if (focused) this.element.querySelector(`#${focused}`)?.focus();
    this.#showNames();
  }

  #row(player, n) {
    const { labels, choices } = this;
    const named = (part, label) => ({ id: `seat-${n}-${part}`, "aria-label": `${labels.seat} ${n + 1}: ${label}` });
    const name = html("input", { ...named("name", labels.name), list: "people", maxlength: choices.maxName, placeholder: labels.name, autocomplete: "off", enterkeyhint: "next" });
    name.value = player.name;
    name.disabled = player.player !== choices.players[0].value; // The first choice is a person.
    name.addEventListener("input", () => {
      player.name = name.value.trim();
      this.#showNames();
    });
    name.addEventListener("keydown", (event) => event.key === "Enter" && this.#leaveName(event));
    const usePlayer = (kind) => {
      Object.assign(player, { player: kind, name: "", person: null });
      this.#drawSeats();
    };
    const colors = this.paint.map((color) => this.#color(color));
    return html(
      "div",
      {},
      icon(this.paint.indexOf(player.color), this.#color(player.color)),
      select(colors, player.color, (color) => this.#useColor(player, color), named("color", labels.color)),
      select(this.#kinds, player.player, usePlayer, named("player", labels.player)),
      name,
      this.#question(player, n),
    );
  }

  /** Enter goes to the next name. Left alone, it would start the game. */
  #leaveName(event) {
    event.preventDefault();
    const names = [...this.seats.querySelectorAll("input[list]:enabled")];
    const next = names[names.indexOf(event.target) + 1];
    if (next) next.focus();
    else event.target.blur();
  }

  /** Asks whether a typed name is a new person or a mended spelling. A wrong guess would move somebody's wins. */
  #question(player, n) {
    const { labels } = this;
    const answer = (mends, text) => {
      const radio = html("input", { type: "radio", name: `mends-${n}`, required: "" });
      radio.checked = player.mends === mends;
      radio.addEventListener("change", () => (player.mends = mends));
      return html("label", {}, radio, text);
    };
    const mended = labels.mended.replace("{name}", () => player.person?.name);
    const question = html("fieldset", {}, html("legend", {}, labels.whoIs), answer(false, labels.somebodyNew), answer(true, mended));
    this.questions.push(question);
    return question;
  }

  #showNames() {
    this.players.forEach((player, n) => {
      this.questions[n].hidden = this.questions[n].disabled = !this.#mayMend(player);
    });
    const { table } = this.#board;
    const seats = this.#inOrder.map(({ color, name }, n) => {
      const { hue, label } = this.#color(color);
      return { ...table.seats[n], hue, name: name || label };
    });
    drawBoard(this.picture, { ...table, seats }, 0);
  }

  #drawRules() {
    const { rules } = this.chosen;
    const use = (key, value) => {
      rules[key] = value;
      this.#markPreset();
    };
    const one = ({ key, label, values }) => field(label, select(values, rules[key], (value) => use(key, value)));
    const several = ({ key, label, values }) => {
      const boxes = values.map(({ value }) => html("input", { type: "checkbox", ...(rules[key].includes(value) && { checked: "" }) }));
      const labelled = boxes.map((box, n) => html("label", {}, box, values[n].label));
      const group = html("fieldset", {}, html("legend", {}, label), ...labelled);
      group.addEventListener("change", () => use(key, values.filter((_, n) => boxes[n].checked).map(({ value }) => value)));
      return group;
    };
    const fields = this.choices.rules.map((rule) => (rule.kind === "faces" ? several(rule) : one(rule)));
    this.rules.replaceChildren(html("summary", {}, this.labels.everyRule), ...fields);
    this.#markPreset();
  }

  #markPreset() {
    const same = ([key, value]) => `${value}` === `${this.chosen.rules[key]}`;
    this.choices.presets.forEach(({ rules }, n) => {
      this.presets[n].setAttribute("aria-pressed", Object.entries(rules).every(same));
    });
  }
}
