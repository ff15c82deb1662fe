// This module holds what a paired phone can do. The page loads it only if the box offers control.

import { showBackup } from "./backup.js";
import { button, byId, html } from "./dom.js";
import { Fixing } from "./fixing.js";
import { showGames } from "./games.js";
import { Pad } from "./pad.js";
import { askForCode, isPaired } from "./pairing.js";
import { showPeople } from "./people.js";
import { ask, tell } from "./requests.js";
import { setUp } from "./setup.js";
import { closeSheet } from "./sheet.js";

const RETRY_MS = 2_000;

export class Controls {
  /** `page` gives the current `table`, `scene`, `offer` and `marbles`, and can `draw` and `lookAt`. */
  constructor(page) {
    this.page = page;
    this.pad = new Pad((...tap) => this.#act(...tap), page.draw, () => this.#setUp());
    this.tools = html("nav", { id: "tools" });
    byId("side").prepend(this.tools);
    document.head.append(html("link", { rel: "stylesheet", href: "/page/controls.css" }));
    document.body.prepend(html("div", { id: "told", role: "alert" }));
    byId("board").addEventListener("click", (event) => this.#tap(event));
    byId("board").addEventListener("pointerdown", (event) => event.isPrimary && this.#isFixing && this.fixing.press(event));
    // Even with no scrolling, Chromium takes a quick drag for a fling, and spends the next tap to stop it.
    byId("board").addEventListener("touchmove", (event) => this.#isFixing && event.preventDefault(), { passive: false });
    // A tap is aimed when the finger comes down, which is before its click.
    addEventListener("pointerdown", () => (this.aimedAt = performance.now()), { capture: true });
    for (const end of ["click", "pointercancel"]) addEventListener(end, () => (this.aimedAt = undefined));
    addEventListener("hashchange", () => this.checkPairing());
    addEventListener("unpaired", () => this.#setPaired(false));
  }

  async checkPairing() {
    try {
      this.#setPaired(await isPaired());
    } catch {
      setTimeout(() => this.checkPairing(), RETRY_MS);
    }
  }

  /** Draws the controls, and returns what they change about the scene on the board. */
  show() {
    const { table, scene, offer } = this.page;
    const playing = Boolean(this.paired) && scene.mode !== "kiosk";
    if (offer.state !== this.state) [this.state, this.changedAt] = [offer.state, performance.now()];
    if (this.paired && offer.pairings !== this.pairings) this.checkPairing();
    this.pairings = offer.pairings;
    if (!playing) this.#stopFixing();
    if (this.fixing) this.#keepFixTrue(table, offer);
    // A lock or a notice only puts the fix aside.
    const fixing = offer.fix || !(offer.closed || offer.buttons.length) ? this.fixing : undefined;
    if (this.fixing) this.fixing.element.hidden = !fixing;
    byId("told").dataset.silence = table.labels.silence;
    this.pad.show(table.labels, offer);
    this.pad.element.hidden = !playing || Boolean(fixing);
    this.#showTools(table.labels, offer, scene);
    document.body.classList.toggle("playing", playing);
    document.body.classList.toggle("choosing", playing && offer.moves.length > 0);
    document.body.classList.toggle("fixing", Boolean(fixing));
    if (fixing) return { marbles: fixing.marbles, pointed: fixing.pointed, keyed: null, choices: [], path: [] };
    if (!playing || !offer.moves.length) return {};
    // The board marks the moves on offer, whatever the box's own screen shows.
    const ways = this.pad.moves.map(({ from, to, keys }) => {
      const drawn = scene.choices.find(({ path }) => from.includes(path[0]) && path[path.length - 1] === to);
      return { keys, path: drawn?.path ?? [from[0], to] };
    });
    const staying = offer.stays.map(({ keys }) => ({ keys, path: [] }));
    return { choices: [...ways, ...staying], pointed: this.pad.picked ? [this.pad.picked] : [] };
  }

  get #isFixing() {
    return Boolean(this.fixing && !this.fixing.element.hidden);
  }

  #setPaired(paired) {
    if (this.paired && !paired) closeSheet();
    this.paired = paired;
    this.page.draw();
  }

  /** The buttons last as long as their labels, so that focus can come back to one. */
  #showTools(labels, offer, scene) {
    if (labels !== this.labels) {
      this.labels = labels;
      const act = (action) => this.#send(action);
      const onPaired = () => {
        this.#setPaired(true);
        this.page.backToGame();
        this.pad.focus();
      };
      this.tools.setAttribute("aria-label", labels.tools);
      this.tools.replaceChildren(
        button({ id: "pair", class: "main" }, () => askForCode(labels, onPaired), labels.playHere),
        button({ id: "fix" }, () => this.#startFixing(), labels.fix),
        button({ id: "new-game" }, () => this.#setUp(), labels.newGame),
        button({ id: "games" }, () => showGames(labels, act, this.page.lookAt), labels.games),
        button({ id: "people-page" }, () => showPeople(labels, act), labels.people),
        button({ id: "backup" }, () => showBackup(labels, this.page.backToGame), labels.backup),
      );
    }
    this.tools.hidden = this.paired === undefined || scene.mode === "kiosk" || Boolean(offer.closed || this.fixing);
    for (const tool of this.tools.children) tool.hidden = (tool.id === "pair") === this.paired;
    byId("new-game").hidden ||= offer.noGame;
    byId("new-game").disabled = !offer.mayStart;
    byId("fix").disabled = !offer.fix;
  }

  /** Sends a tap that answers `state`, with how long its button had been in sight. The box judges it. */
  #act(action, state, shownAt = this.changedAt) {
    const seen = Math.max(0, Math.round((this.aimedAt ?? performance.now()) - shownAt));
    return this.#send({ ...action, state, seen });
  }

  /** Gives what `ask` gives. A second tap that comes before the box's answer is the same tap. */
  async #send(action) {
    if (this.sending) return {};
    this.pad.element.setAttribute("aria-busy", (this.sending = true));
    const reply = await ask("/page/act", { state: this.page.offer.state, ...action });
    this.pad.element.setAttribute("aria-busy", (this.sending = false));
    if (reply.answer && ["start", "take_up"].includes(action.do)) this.page.backToGame();
    return reply;
  }

  #tap(event) {
    const { scene, offer, marbles } = this.page;
    if (this.pad.element.offsetParent === null || !offer.moves.length) return;
    const holes = [...scene.marbles.flat(), ...offer.moves.map(({ to }) => to)];
    this.pad.tap(marbles.nearest(event, holes));
  }

  #setUp() {
    setUp(this.page.table.labels, async (action) => {
      if ((await this.#send(action)).answer) {
        closeSheet();
        this.pad.focus();
      }
    });
  }

  #startFixing() {
    this.page.backToGame();
    this.#beginFix();
    this.page.draw();
    this.fixing.focus();
  }

  #beginFix() {
    const { table, scene, offer } = this.page;
    const shownAt = performance.now();
    const end = async (fix) => {
      this.sendingFix = Boolean(fix);
      const done = !fix || (await this.#act(fix, this.page.offer.state, shownAt)).answer;
      this.sendingFix = false;
      if (done) {
        tell("");
        this.#stopFixing();
      }
      this.page.draw();
      if (done) this.pad.focus();
    };
    this.#stopFixing();
    this.fixing = new Fixing(this.page, table, scene, offer.fix, end);
  }

  /** A fix is sent as a whole position, so it must take in every move that is played meanwhile. */
  #keepFixTrue(table, offer) {
    const { fixing } = this;
    if (this.sendingFix) return;
    if (fixing.table !== table) {
      this.#stopFixing();
      tell(table.labels.fixDropped);
    } else if (offer.fix && offer.fix.basis !== fixing.basis) {
      this.#beginFix();
      this.fixing.repeat(fixing.changes);
      tell(table.labels.fixFollows);
    }
  }

  #stopFixing() {
    this.fixing?.element.remove();
    this.fixing = undefined;
  }
}
