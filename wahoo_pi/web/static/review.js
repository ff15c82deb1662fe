// A review steps through a whole game, which is the one in play or a saved one.

import { drawChart, pointAt } from "./chart.js";
import { button, byId, html } from "./dom.js";

const LINES = 30;

export class Review {
  /** `onChange` is called whenever `step` has changed. */
  constructor(onChange) {
    this.onChange = onChange;
    this.steps = [];
    this.index = 0;
    /** This is the table of a saved game. It is undefined for the game in play. */
    this.savedTable = undefined;
    byId("step").addEventListener("input", (event) => this.#go(event.target.valueAsNumber));
    byId("first").addEventListener("click", () => this.#go(0));
    byId("previous").addEventListener("click", () => this.#go(this.index - 1));
    byId("next").addEventListener("click", () => this.#go(this.index + 1));
    byId("last").addEventListener("click", () => this.#go(Infinity));
  }

  /** Gives the step on show, while the review is open. */
  get step() {
    return this.steps[this.index];
  }

  get atEnd() {
    return this.index === this.steps.length - 1;
  }

  /** Gives the history as it stood at that step, newest first. */
  get lines() {
    return this.steps.slice(Math.max(0, this.index + 1 - LINES), this.index + 1).reverse();
  }

  /** Fetches the game in play. If that is open already, the same step stays on show. */
  async open(table) {
    this.request?.abort();
    this.request = new AbortController();
    let steps;
    try {
      steps = await (await fetch("/page/whole-game", { signal: this.request.signal })).json();
    } catch {
      return; // The review was closed meanwhile, or the box has gone, which the page says already.
    }
    this.#show(table, steps, [], this.step ? this.index : Infinity);
  }

  openSaved({ table, steps, turningPoints, title }) {
    this.close();
    byId("game-title").textContent = title;
    if (steps.length) this.savedTable = table;
    this.#show(table, steps, turningPoints, Infinity);
  }

  close() {
    this.request?.abort();
    this.steps = [];
    this.savedTable = undefined;
    byId("game-title").textContent = "";
  }

  #show(table, steps, turningPoints, at) {
    if (!steps.length) return;
    this.steps = steps;
    byId("step").max = steps.length - 1;
    drawChart(table, steps, turningPoints);
    const point = ({ step, text }, n) =>
      html("li", {}, button({}, () => this.#go(step), html("b", {}, String(n + 1)), text));
    byId("turning-points").replaceChildren(...turningPoints.map(point));
    this.#go(at);
  }

  #go(at) {
    const last = this.steps.length - 1;
    this.index = Math.max(0, Math.min(last, at));
    byId("step").value = this.index;
    byId("step").setAttribute("aria-valuetext", this.step.text);
    if (byId("step-text").textContent !== this.step.text) byId("step-text").textContent = this.step.text;
    byId("count").textContent = `${this.index + 1} / ${last + 1}`;
    pointAt(this.steps, this.index);
    this.onChange();
  }
}
