// The pad holds the buttons of a turn and takes taps on the board. The box lists every action on offer.

import { smallDie } from "./die.js";
import { button, byId, html } from "./dom.js";
import { cap, words } from "./panels.js";
import { tell } from "./requests.js";
import { closeSheet, openSheet } from "./sheet.js";

const touches = (move, hole) => move.to === hole || move.from.includes(hole);

export class Pad {
  /** `act` sends an action with the state that it answers. `onChange` redraws the page. */
  constructor(act, onChange, onNewGame) {
    Object.assign(this, { act, onChange, onNewGame });
    this.element = html("section", { id: "pad", tabindex: -1 });
    byId("stage").append(this.element);
  }

  /** These are the moves on offer. After a tap that several of them match, only those are left. */
  get moves() {
    return this.offer.moves.filter((move) => !this.picked || touches(move, this.picked));
  }

  show(labels, offer) {
    if (labels === this.labels && offer === this.offer) return;
    Object.assign(this, { labels, offer, picked: undefined });
    this.#draw();
  }

  /** Plays the one move that starts or ends at this hole. If several do, the next tap decides. */
  tap(hole) {
    const matching = (moves) => moves.filter((move) => touches(move, hole));
    const narrowed = matching(this.moves);
    const found = narrowed.length ? narrowed : matching(this.offer.moves);
    if (found.length === 1) return this.act(found[0].action, this.offer.state);
    const stays = this.offer.stays.find(({ holes }) => holes.includes(hole));
    tell(stays && !found.length ? `${this.labels.stays} ${stays.text}` : "");
    this.picked = found.length && hole !== this.picked ? hole : undefined;
    this.#draw();
    this.onChange();
  }

  #draw() {
    const { labels, offer, element } = this;
    const focused = element.contains(document.activeElement) && document.activeElement;
    const sends = (action) => () => this.act(action, offer.state);
    const caps = (keys) => keys.length > 0 && cap(keys.length > 1 ? `${keys[0]}-${keys[keys.length - 1]}` : keys[0]);
    const move = ({ keys, label, action }) => html("li", {}, button({}, sends(action), caps(keys), words(label)));
    const key = ({ id, label, action }) => {
      const face = id.match(/^face(\d)$/)?.[1];
      if (face) return button({ id, class: "face", "aria-label": label }, sends(action), smallDie(face));
      const main = id === offer.buttons[0].id && !offer.moves.length && !/^(redo|cancel|winner)/.test(id);
      return button({ id, class: main ? "main" : "" }, sends(action), label);
    };
    // Redo stands beside Undo. Both keep a row of their own while the die's faces fill this one.
    const faces = offer.buttons.filter(({ id }) => id.startsWith("face"));
    const others = offer.buttons.filter((each) => !faces.includes(each));
    const hint = offer.closed ?? (offer.moves.length && !offer.rolled ? (this.picked ? labels.tapOtherEnd : labels.tapMarble) : "");
    element.setAttribute("aria-label", labels.controls);
    element.replaceChildren(
      html("p", {}, offer.rolled),
      html("ul", { id: "offered" }, ...this.moves.map(move)),
      html("div", { class: "bar faces" }, ...faces.map(key)),
      html(
        "div",
        { class: "bar" },
        html("p", {}, hint),
        offer.noGame && button({ class: "main" }, this.onNewGame, labels.newGame),
        ...others.map(key),
        offer.undo && button({ id: "undo" }, () => this.#undo(offer), labels.undo),
      ),
    );
    // The keyboard follows the turn, but stays on Undo and Redo, which are pressed again and again.
    const same = ["undo", "redo"].includes(focused.id) && byId(focused.id);
    if (same) same.focus({ preventScroll: true });
    else if (focused) this.focus();
  }

  focus() {
    (this.element.querySelector("li button, .main, .face") ?? this.element).focus({ preventScroll: true });
  }

  #undo({ state, undo: { question, answers } }) {
    if (!question) return this.act(answers[0].action, state);
    const askedAt = performance.now();
    const answer = ({ label, action }) => {
      const send = () => {
        closeSheet();
        this.act(action, state, askedAt);
      };
      return button({ class: "main" }, send, label);
    };
    openSheet(this.labels, question, ...answers.map(answer));
  }
}
