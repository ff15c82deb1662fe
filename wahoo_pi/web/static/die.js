// This module draws a die with pips. A die with no face is blank, because it is in the air.

import { svg } from "./dom.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const SPACING = 24;

function dieParts(face) {
  const pip = (cell) =>
    svg("circle", { cx: ((cell % 3) - 1) * SPACING, cy: (Math.floor(cell / 3) - 1) * SPACING, r: 9 });
  return [
    svg("rect", { x: -46, y: -42, width: 92, height: 92, rx: 19, class: "edge" }),
    svg("rect", { x: -46, y: -47, width: 92, height: 92, rx: 19 }),
    ...PIPS[face ?? 0].map(pip),
  ];
}

export function smallDie(face) {
  const frame = { viewBox: "-50 -50 100 100", class: "die", role: "img", "aria-label": face ?? "" };
  return svg("svg", frame, ...dieParts(face));
}
