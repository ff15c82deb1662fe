// This module draws the board, turned to the viewer's seat, with its holes, paint and names.

import { inCorner, onRim } from "./board_names.js";
import { svg } from "./dom.js";

const PITCH = 100;
const MARGIN = 105;

/** Draws the board in the SVG layers of `wood`. Returns a function that gives each hole's point. */
export function drawBoard(wood, table, bottom) {
  const at = turned(table.holes, table.seats[bottom].turn);
  const points = Object.keys(table.holes).map(at);
  const square = table.seats.length === 4;
  const names = table.seats.map(({ name, base }) => (square ? inCorner : onRim)(name, base.map(at), points, table.seats.length));
  const reach = ([x, y]) => (square ? Math.max(Math.abs(x), Math.abs(y)) : Math.hypot(x, y));
  const half = Math.max(...points.map((point) => reach(point) + MARGIN), ...names.map((name) => name.half));
  const layers = wood.querySelectorAll("svg");
  for (const layer of layers) {
    layer.setAttribute("viewBox", `${-half} ${-half} ${2 * half} ${2 * half}`);
  }
  wood.classList.toggle("round", !square);
  layers[0].replaceChildren(
    svg("polygon", { points: table.track.map(at).join(" "), class: "groove" }),
    ...table.seats.map((seat) => paint(seat, table.track, at)),
    ...names.map((name) => name.draw(half)),
    ...(table.shortcut ? [rosette(at(table.shortcut))] : []),
    ...Object.keys(table.holes).map((hole) => holeShape(hole, at(hole))),
  );
  return at;
}

function turned(holes, degrees) {
  const angle = (degrees * Math.PI) / 180;
  const [cos, sin] = [Math.cos(angle) * PITCH, Math.sin(angle) * PITCH];
  return (hole) => {
    const [x, y] = holes[hole];
    return [Math.round(x * cos - y * sin), Math.round(x * sin + y * cos)];
  };
}

function holeShape(hole, [x, y]) {
  return svg(
    "g",
    { transform: `translate(${x} ${y})`, "data-hole": hole },
    svg("circle", { cy: 3, r: 27, class: "lip" }),
    svg("circle", { r: 26, fill: "url(#hollow)" }),
  );
}

function paint(seat, track, at) {
  const ring = (hole, r, kind) => svg("circle", { cx: at(hole)[0], cy: at(hole)[1], r, class: kind });
  const ahead = track[(track.indexOf(seat.start) + 1) % track.length];
  const group = svg(
    "g",
    { class: "paint" },
    svg("path", { d: everyPair(seat.base.map(at)), class: "base" }),
    svg("path", { d: `M${[seat.home[0], ...seat.home].map(at).join("L")}`, class: "home" }),
    ring(seat.start, 43, "start"),
    arrow(at(seat.start), at(ahead)),
    arrow(at(seat.turnOff), at(seat.home[0])),
  );
  group.style.color = seat.hue;
  return group;
}

/** Thick strokes between all of a base's holes make one patch of paint, whatever its shape. */
function everyPair(points) {
  return points.flatMap((from) => points.map((to) => `M${from}L${to}`)).join("");
}

function arrow([x, y], [towardsX, towardsY]) {
  const angle = (Math.atan2(towardsY - y, towardsX - x) * 180) / Math.PI;
  return svg("path", { d: "M34-25 69 0 34 25Z", transform: `translate(${x} ${y}) rotate(${angle})` });
}

function rosette([cx, cy]) {
  return svg("circle", { cx, cy, r: 44, class: "rosette" });
}
