// The chart has a line for each color. It shows how far that color had come, or in a saved game its
// chance to win.

import { byId, html, svg } from "./dom.js";
import { icon } from "./marble_art.js";

// These sizes are percentages of the chart on the smallest screen.
const RUNNER_HEIGHT = 24;
const MARK_WIDTH = 8;

/** Gives each seat's height on the chart, from 0 to 100. An empty seat has null. */
const shares = ({ race, chances }) => chances?.map((chance) => chance && 100 * chance) ?? race;
/** A dark line needs a light edge to be seen on the felt. */
const isDark = (hue) => hue.match(/\w\w/g).every((channel) => parseInt(channel, 16) < 0x80);
const across = (steps, at) => (100 * at) / Math.max(1, steps.length - 1);

/** Each line's marble rides on it, so the lines too are told apart by a mark. */
export function drawChart({ seats, labels }, steps, turningPoints) {
  const byChance = Boolean(steps[0].chances);
  byId("chart-title").textContent = byChance ? labels.chances : labels.race;
  byId("chart").setAttribute("aria-label", byChance ? labels.chancesChart : labels.raceChart);
  const heights = steps.map(shares);
  const lines = seats.flatMap(({ hue }, seat) => {
    const point = (row, n) => (row[seat] === null ? [] : `${across(steps, n)},${100 - row[seat]}`);
    const points = heights.flatMap(point).join(" ");
    if (!points) return [];
    const edge = svg("polyline", { points, class: isDark(hue) ? "edge light" : "edge" });
    return [edge, svg("polyline", { points, stroke: hue })];
  });
  const points = turningPoints.map(({ step, seat }) => ({ x2: across(steps, step), y2: 100 - heights[step][seat] }));
  const lefts = spread(points.map(({ x2 }) => x2));
  const marks = lefts.map((left, n) => {
    const mark = html("b", {}, String(n + 1));
    mark.style.left = `${left}%`;
    return mark;
  });
  const leaders = points.map((point, n) => svg("line", { x1: lefts[n], y1: 0, ...point }));
  byId("race").replaceChildren(...lines, ...leaders);
  byId("marks").replaceChildren(...marks);
  byId("runners").replaceChildren(...seats.map((color, seat) => html("span", {}, icon(seat, color))));
}

/** Each number stands over its turning point, or as near as its neighbors and the marbles allow. */
function spread(lefts) {
  let next = 100;
  const spaced = [...lefts].reverse().map((left) => (next = Math.min(left, next - MARK_WIDTH)));
  return spaced.reverse().map((left, n) => Math.max(left, n * MARK_WIDTH));
}

/** Moves the marbles to a step. One that another would hide steps aside, towards the middle. */
export function pointAt(steps, at) {
  const placed = [];
  byId("chart").style.setProperty("--now", `${across(steps, at)}%`);
  shares(steps[at]).forEach((height, seat) => {
    const runner = byId("runners").children[seat];
    runner.hidden = height === null;
    if (runner.hidden) return;
    const near = placed.filter((other) => Math.abs(other.height - height) < RUNNER_HEIGHT);
    let aside = 0;
    while (near.some((other) => other.aside === aside)) aside += 1;
    placed.push({ height, aside });
    runner.style.bottom = `${height}%`;
    runner.style.setProperty("--aside", across(steps, at) > 50 ? -aside : aside);
  });
}
