// This module writes each player's whole name beside their base, as large as the room allows.

import { svg } from "./dom.js";
import { widest } from "./text_width.js";

// These lengths are in the board's own units, in which holes are 100 apart.
const CLEARANCE = 70;
const EDGE = 30;
const LARGEST = 76;
const LINE_HEIGHT = 1.05;
const SHARE_OF_ARC = 0.92;

let arcs = 0;

const middleOf = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

/** On a square board a name lies level in its corner. `half` is the least that the board needs for it. */
export function inCorner(name, base, holes) {
  const [right, down] = middleOf(base).map(Math.sign);
  const inner = Math.max(...base.map(([, y]) => y * down)) + CLEARANCE;
  const beside = holes.filter(([, y]) => y * down > inner - CLEARANCE / 2);
  const from = Math.max(0, ...beside.map(([x]) => x * right)) + CLEARANCE;
  function draw(half) {
    const [width, height] = [half - EDGE - from, half - EDGE - inner];
    const sizeOf = (rows) => Math.min(LARGEST, width / widest(rows), height / (LINE_HEIGHT * rows.length));
    const rows = waysToBreak(name).reduce((best, other) => (sizeOf(other) > sizeOf(best) ? other : best));
    const size = sizeOf(rows);
    const row = (text, n) => {
      const y = down * (inner + height / 2) + size * LINE_HEIGHT * (n - (rows.length - 1) / 2);
      return svg("tspan", { x: right * (from + width / 2), y }, text);
    };
    return svg("text", { "font-size": size, class: "name" }, ...rows.map(row));
  }
  return { half: inner + 2 * LARGEST + EDGE, draw };
}

/** On a round board a name follows the rim, and never stands on its head. */
export function onRim(name, base, holes, seats) {
  const radius = Math.max(...holes.map((point) => Math.hypot(...point))) + CLEARANCE + LARGEST / 2;
  const [x, y] = middleOf(base);
  const spread = ((y > 0 ? -1 : 1) * SHARE_OF_ARC * Math.PI) / seats;
  const end = (angle) => [Math.cos, Math.sin].map((part) => radius * part(Math.atan2(y, x) + angle));
  function draw() {
    const id = `arc-${(arcs += 1)}`;
    const size = Math.min(LARGEST, (2 * radius * Math.abs(spread)) / widest([name]));
    return svg(
      "g",
      {},
      svg("path", { id, fill: "none", d: `M${end(-spread)}A${radius} ${radius} 0 0 ${Number(spread > 0)} ${end(spread)}` }),
      svg("text", { "font-size": size, class: "name" }, svg("textPath", { href: `#${id}`, startOffset: "50%" }, name)),
    );
  }
  return { half: radius + LARGEST / 2 + EDGE / 2, draw };
}

/** A name may stay on one row, or break after any space or hyphen. */
function waysToBreak(name) {
  const breaks = [...name.matchAll(/[ -]/g)].map(({ index }) => index + 1);
  return [[name], ...breaks.map((at) => [name.slice(0, at), name.slice(at)])];
}
