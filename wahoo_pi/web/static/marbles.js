// This module draws the marbles on the board, and the marks that show where one went or could go.

import { animate, byId, svg } from "./dom.js";
import { marbleParts, RADIUS } from "./marble_art.js";

const HOLE_MS = 95;
const LIFT_MS = 260;
const REACH = { board: 130, pixels: 24 }; // Holes are 100 apart, and a finger is wider than one.

const endOf = (path) => path[path.length - 1];

export class Marbles {
  /** The function `pointOf` gives a hole's point. */
  constructor(seats, pointOf) {
    this.seats = seats;
    this.pointOf = pointOf;
    byId("marbles").replaceChildren();
  }

  /** `holes` has a list for each seat, in key order. `path` is the move that led here, if known. */
  show(holes, { path = [], keyed = null, choices = [], pointed = [] }) {
    holes.forEach((own, seat) => {
      this.#settle(seat, own, path);
      for (const marble of this.#of(seat)) {
        const key = own.indexOf(marble.dataset.hole) + 1;
        const stays = choices.some((choice) => choice.keys.includes(key) && !choice.path.length);
        marble.querySelector("text").textContent = seat === keyed ? key : "";
        marble.classList.toggle("keyed", seat === keyed);
        marble.classList.toggle("stays", seat === keyed && stays);
      }
    });
    const ways = choices.filter((choice) => choice.path.length);
    byId("trails").replaceChildren(
      ...(ways.length ? ways.map((way) => this.#trail(way.path, "ahead")) : this.#lastMove(path)),
    );
    byId("targets").replaceChildren(
      ...this.#targets(ways, holes.flat()),
      ...pointed.map((hole) => this.#on(hole, "pointed", svg("circle", { r: 62 }))),
    );
  }

  /** Returns the hole that is nearest to a pointer's event, if one of these is within reach. */
  nearest(event, holes) {
    const { x, y } = this.#under(event);
    const distance = (hole) => Math.hypot(this.pointOf(hole)[0] - x, this.pointOf(hole)[1] - y);
    const reach = Math.max(REACH.board, REACH.pixels / byId("pieces").getScreenCTM().a);
    return holes.filter((hole) => distance(hole) < reach).sort((a, b) => distance(a) - distance(b))[0];
  }

  /** The marble of this hole follows the pointer, until it is dropped or put to rest. */
  carry(hole, event) {
    const { x, y } = this.#under(event);
    const marble = this.#in(hole);
    if (!marble) return; // Somebody has played it meanwhile.
    if (marble.nextSibling) byId("marbles").append(marble);
    marble.style.transform = `translate(${x}px, ${y}px) scale(1.4)`;
  }

  drop(from, to) {
    const marble = this.#in(from);
    if (marble) this.#put(marble, to);
  }

  rest() {
    for (const marble of byId("marbles").children) marble.style.transform = this.#transform(marble.dataset.hole);
  }

  #under({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(byId("pieces").getScreenCTM().inverse());
  }

  #in(hole) {
    return byId("marbles").querySelector(`[data-hole="${hole}"]`);
  }

  #of(seat) {
    return [...byId("marbles").querySelectorAll(`[data-seat="${seat}"]`)];
  }

  /** Marbles of a color are all alike: those out of place go to the holes that lack one. */
  #settle(seat, holes, path) {
    const marbles = this.#of(seat);
    const settled = holes.map((hole) => marbles.find((marble) => marble.dataset.hole === hole));
    const loose = marbles.filter((marble) => !settled.includes(marble));
    const empty = holes.filter((_, n) => !settled[n]);
    for (const hole of empty) {
      if (loose.length) this.#glide(loose.shift(), hole, path);
      else this.#put(this.#make(seat), hole);
    }
    for (const marble of loose) marble.remove();
  }

  #make(seat) {
    return svg(
      "g",
      { class: "marble", "data-seat": seat },
      svg("circle", { cx: 7, cy: 11, r: RADIUS + 8, fill: "url(#shade)" }),
      ...marbleParts(seat, this.seats[seat]),
      svg("g", { class: "key" }, svg("circle", { r: 27 }), svg("text", {})),
    );
  }

  #put(marble, hole) {
    marble.dataset.hole = hole;
    marble.style.transform = this.#transform(hole);
    byId("marbles").append(marble); // The last marble is painted over the others.
  }

  #glide(marble, hole, path) {
    const from = marble.dataset.hole;
    const counted = from === path[0] && hole === endOf(path);
    const bumped = from === endOf(path) && hole !== path[0];
    const stops = counted ? path : [from, hole];
    const duration = (way) => LIFT_MS + HOLE_MS * way.length;
    this.#put(marble, hole);
    animate(
      marble,
      stops.map((stop) => ({ transform: this.#transform(stop) })),
      { duration: duration(stops), delay: bumped ? duration(path) - HOLE_MS : 0, fill: "backwards" },
    );
  }

  #transform(hole) {
    const [x, y] = this.pointOf(hole);
    return `translate(${x}px, ${y}px)`;
  }

  #trail(path, kind) {
    return svg("polyline", { points: path.map(this.pointOf).join(" "), class: kind });
  }

  #lastMove(path) {
    if (!path.length) return [];
    return [this.#trail(path, "behind"), this.#on(endOf(path), "landed", svg("circle", { r: 54 }))];
  }

  /** Rings each landing hole, with the key that leads there. A marble in that hole stays in sight. */
  #targets(ways, taken) {
    return [...new Set(ways.map((way) => endOf(way.path)))].map((hole) => {
      const keys = ways.filter((way) => endOf(way.path) === hole).flatMap((way) => way.keys.slice(0, 1));
      const label = svg("text", keys.length > 1 ? { class: "several" } : {}, keys.join(","));
      if (!taken.includes(hole)) return this.#on(hole, "target", svg("circle", { r: 38 }), label);
      const key = svg("g", { class: "key" }, svg("circle", { r: 27 }), label);
      return this.#on(hole, "target taken", svg("circle", { r: 52 }), key);
    });
  }

  #on(hole, kind, ...children) {
    const frame = { class: kind, transform: `translate(${this.pointOf(hole)})`, "data-hole": hole };
    return svg("g", frame, ...children);
  }
}
