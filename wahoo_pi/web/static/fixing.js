// A fix copies the wooden board. Marbles are dragged, tapped or picked from lists, and sent together.

import { button, byId, html } from "./dom.js";
import { tell } from "./requests.js";
import { field, form, select } from "./sheet.js";

const DRAG_PIXELS = 6; // A shorter movement is a tap.

const copyOf = (marbles) => marbles.map((own) => [...own]);

export class Fixing {
  /** `page` gives the marbles on the board and redraws them. `onEnd` gets the fix, or nothing. */
  constructor(page, table, scene, allowed, onEnd) {
    const { labels, seats } = table;
    Object.assign(this, { page, table, allowed: allowed.holes });
    this.began = scene.marbles;
    this.basis = allowed.basis;
    this.marbles = copyOf(scene.marbles);
    this.turn = null;
    /** The lists are about this marble. It is given as its seat and its place in that seat's list. */
    this.held = [this.marbles.findIndex((own) => own.length), 0];
    /** A tap lifts the marble, and the next tap puts it down. */
    this.lifted = false;
    this.lists = html("div", { class: "pair" });
    const turns = allowed.turns.map((seat) => ({ value: seat, label: seats[seat].name }));
    const turn = select([{ value: null, label: labels.sameTurn }, ...turns], null, (seat) => {
      this.turn = seat;
      this.#offerToSend();
    });
    this.send = html("button", { class: "main" }, labels.sendFix);
    this.element = form(
      () => onEnd({ do: "fix", marbles: this.marbles, turn: this.turn }),
      html("h1", { tabindex: -1 }, labels.fixHow),
      this.lists,
      field(labels.whoseTurn, turn),
      html("div", { class: "bar" }, this.send, button({}, () => onEnd(), labels.cancel)),
    );
    this.element.id = "fixing";
    byId("stage").append(this.element);
    this.#drawLists();
  }

  focus() {
    this.element.querySelector("h1").focus({ preventScroll: true });
  }

  /** Lists the marbles that the player has moved so far. */
  get changes() {
    const moved = (own, seat) => own.map((to, n) => ({ seat, from: this.began[seat][n], to }));
    return this.marbles.flatMap(moved).filter(({ from, to }) => from !== to);
  }

  /** Makes the changes of an earlier fix again, except for marbles or holes that play has used since. */
  repeat(changes) {
    const stayed = changes.filter(({ seat, from, to }) => this.began[seat].includes(from) && this.allowed[seat].includes(to));
    const isFree = (hole) => !this.#marbleAt(hole) || stayed.some(({ from }) => from === hole);
    const possible = stayed.filter(({ to }) => isFree(to));
    if (possible.length < stayed.length) return this.repeat(possible);
    for (const { seat, from, to } of possible) this.marbles[seat][this.began[seat].indexOf(from)] = to;
    this.#drawLists();
  }

  /** Lists the hole of a marble that waits to be put down. */
  get pointed() {
    return this.lifted ? [this.#hole] : [];
  }

  get #hole() {
    const [seat, n] = this.held;
    return this.marbles[seat][n];
  }

  /** A finger or the mouse has come down on the board. */
  press(down) {
    const { marbles } = this.page;
    const hole = marbles.nearest(down, this.lifted ? Object.keys(this.table.holes) : this.marbles.flat());
    const grabbed = this.#marbleAt(hole);
    const board = down.currentTarget;
    const gesture = new AbortController();
    const on = (type, handle) =>
      board.addEventListener(type, (event) => event.pointerId === down.pointerId && handle(event), { signal: gesture.signal });
    let dragging = false;
    board.setPointerCapture(down.pointerId);
    on("pointermove", (event) => {
      dragging ||= Boolean(grabbed) && Math.hypot(event.x - down.x, event.y - down.y) > DRAG_PIXELS;
      if (dragging) marbles.carry(hole, event);
    });
    on("pointerup", (event) => {
      if (!this.element.isConnected) return; // The game has moved on, and a new fix has taken over.
      if (dragging) this.held = grabbed;
      const same = hole === this.#hole;
      const putDown = dragging || (this.lifted && grabbed?.[0] !== this.held[0]);
      if (putDown) this.#putDown(event, dragging);
      else if (grabbed) this.held = grabbed;
      this.lifted = !putDown && Boolean(grabbed) && !(this.lifted && same);
      this.#drawLists();
    });
    on("lostpointercapture", () => {
      gesture.abort();
      if (dragging) marbles.rest();
      this.page.draw();
    });
  }

  #putDown(event, dragged) {
    const from = this.#hole;
    const hole = this.page.marbles.nearest(event, Object.keys(this.table.holes));
    const refusal = hole && this.#whyNot(hole);
    tell(refusal ?? "");
    if (hole && !refusal) this.#move(hole);
    if (dragged) this.page.marbles.drop(from, this.#hole);
  }

  /** Says why the held marble cannot go to this hole, if it cannot. */
  #whyNot(hole) {
    const { labels, seats } = this.table;
    const [seat] = this.held;
    if (!this.allowed[seat].includes(hole)) return labels.notThere;
    const taken = hole !== this.#hole && this.marbles[seat].includes(hole) && !seats[seat].base.includes(hole);
    return taken ? labels.ownThere : undefined;
  }

  /** A fix that changes nothing cannot be sent, because it would still end Redo. */
  #offerToSend() {
    const outOfBase = (marbles) =>
      JSON.stringify(marbles.map((own, seat) => own.filter((hole) => !this.table.seats[seat].base.includes(hole)).sort()));
    this.send.disabled = this.turn === null && outOfBase(this.marbles) === outOfBase(this.began);
  }

  #marbleAt(hole) {
    const seat = this.marbles.findIndex((own) => own.includes(hole));
    return seat < 0 ? undefined : [seat, this.marbles[seat].indexOf(hole)];
  }

  /** Whatever was in that hole goes to its base, from where it can be dragged in its turn. */
  #move(hole) {
    const [seat, n] = this.held;
    const there = this.#marbleAt(hole);
    if (hole === this.#hole) return;
    if (this.table.seats[seat].base.includes(hole) && there) return this.#toBase(seat, n);
    if (there) this.#toBase(...there);
    this.marbles[seat][n] = hole;
  }

  #toBase(seat, n) {
    const [own, { base }] = [this.marbles[seat], this.table.seats[seat]];
    if (!base.includes(own[n])) own[n] = base.find((hole) => !own.includes(hole));
  }

  /** The lists do by keyboard what a drag does. */
  #drawLists() {
    const { labels, seats, places } = this.table;
    const focused = [...this.lists.querySelectorAll("select")].indexOf(document.activeElement);
    const all = this.marbles.flatMap((own, seat) =>
      own.map((hole, n) => ({ value: `${[seat, n]}`, label: `${seats[seat].color}: ${places[hole]}` })),
    );
    const { base } = seats[this.held[0]];
    const ownBase = base.includes(this.#hole) ? this.#hole : base[0];
    const holes = this.allowed[this.held[0]].filter((hole) => hole === ownBase || !(base.includes(hole) || this.#whyNot(hole)));
    const before = copyOf(this.marbles);
    const marble = select(all, `${this.held}`, (value) => {
      this.held = value.split(",").map(Number);
      this.lifted = true;
      this.#drawLists();
      this.page.draw();
    });
    const place = select(holes.map((hole) => ({ value: hole, label: places[hole] })), this.#hole, (hole) => {
      this.marbles = copyOf(before); // Arrow keys pass over other marbles, which must stay.
      this.#move(hole);
      this.marbles.flat().forEach((at, n) => {
        marble.options[n].text = `${seats[this.#marbleAt(at)[0]].color}: ${places[at]}`;
      });
      this.#offerToSend();
      this.page.draw();
    });
    this.#offerToSend();
    this.lists.replaceChildren(field(labels.marble, marble), field(labels.place, place));
    [marble, place][focused]?.focus({ preventScroll: true });
  }
}
