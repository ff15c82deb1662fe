// This module draws one marble. Each seat has a mark, for eyes that cannot tell the hues apart.

import { svg } from "./dom.js";

export const RADIUS = 43;

const MARKS = [
  "M0-24 6.5-9 23-7.4 10.5 3.4 14 19.4 0 11-14 19.4-10.5 3.4-23-7.4-6.5-9Z", // star
  "M0-22 18 0 0 22-18 0Z", // diamond
  "M0-21 20 14H-20Z", // triangle
  "M0-19A19 19 0 1 0 0 19 19 19 0 1 0 0-19ZM0-10A10 10 0 1 1 0 10 10 10 0 1 1 0-10Z", // ring
  "M-6-20H6V-6H20V6H6V20H-6V6H-20V-6H-6Z", // cross
  "M-14-14H14V14H-14Z", // square
];

export function marbleParts(seat, { hue, light }) {
  return [
    svg("circle", { r: RADIUS, fill: hue, class: "ball" }),
    svg("path", { d: MARKS[seat], class: light ? "mark dark" : "mark" }),
    svg("circle", { r: RADIUS, fill: "url(#depth)" }),
    svg("path", { d: "M33 12A35 35 0 0 1-2 35 48 48 0 0 0 33 12Z", class: "rebound" }),
    svg("ellipse", { cy: -28, rx: 16, ry: 10, transform: "rotate(-38)", fill: "url(#glint)" }),
  ];
}

export function icon(seat, color) {
  const frame = { viewBox: "-46 -46 92 92", class: "icon", "aria-hidden": true };
  return svg("svg", frame, ...marbleParts(seat, color));
}
