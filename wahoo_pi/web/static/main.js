// This module draws what the box sends: the table once a game, and a scene after each press.

import { stayLit } from "./awake.js";
import { drawBoard } from "./board.js";
import { listen } from "./connection.js";
import { animate, byId } from "./dom.js";
import { Marbles } from "./marbles.js";
import * as panels from "./panels.js";
import { Review } from "./review.js";
import { keep, recall } from "./storage.js";
import { announce, offerVoice } from "./voice.js";

let table, scene, offer, marbles, tableOnShow, controls, mustReload;
let chosenSeat = recall("seat");
const review = new Review(draw);

const bottom = () => (chosenSeat in tableOnShow.seats ? chosenSeat : 0);
const finished = () => scene.mode === "table" && scene.over;

function onTable(next) {
  // After an upgrade, the box has newer scripts than these.
  if (next.version !== document.documentElement.dataset.version) return location.reload();
  [table, scene] = [next, undefined];
  review.close();
  panels.showLabels(table);
}

function onScene(next) {
  if (!table) return;
  const before = scene;
  scene = next;
  if (!review.savedTable) followGame(before);
  announce(scene.notice.speech);
  stayLit(scene.mode !== "table" || scene.turn !== null);
  draw();
}

/** Keeps the review of the game in play true. After an undo it would show rolls still to come. */
function followGame(before) {
  const changed = (field) => JSON.stringify(before[field]) !== JSON.stringify(scene[field]);
  if (!before || changed("mode") || changed("over") || scene.lastLive < before.lastLive) backToGame();
  else if (review.step && changed("history")) review.open(table);
}

function backToGame() {
  review.close();
  if (scene && finished()) review.open(table);
}

/** Only a device that allows control sends offers, so a page that watches never loads the controls. */
async function onOffer(next) {
  const first = !offer;
  offer = next;
  if (first) {
    // A browser never tries a failed import again, so the page must start afresh.
    const { Controls } = await import("./controls.js").catch(() => new Promise(() => (mustReload = true)));
    controls = new Controls(forControls);
    controls.checkPairing();
  }
  draw();
}

const forControls = {
  get table() { return table; },
  get scene() { return scene; },
  get offer() { return offer; },
  get marbles() { return marbles; },
  draw,
  backToGame() {
    backToGame();
    draw();
    scrollTo(0, 0);
  },
  lookAt(saved) {
    review.openSaved(saved);
    byId("step").focus({ preventScroll: true });
  },
};

function onTrouble(trouble) {
  if (!trouble && mustReload) location.reload();
  if (!trouble && document.body.classList.contains("stale")) controls?.checkPairing();
  for (const banner of ["gone", "full"]) byId(banner).hidden = banner !== trouble;
  document.body.classList.toggle("stale", Boolean(trouble));
}

function layBoard() {
  marbles = new Marbles(tableOnShow.seats, drawBoard(byId("board"), tableOnShow, bottom()));
}

function sit(seat) {
  const { seats } = tableOnShow;
  const swing = ((seats[bottom()].turn - seats[seat].turn + 540) % 360) - 180;
  chosenSeat = seat;
  keep("seat", seat);
  layBoard();
  draw();
  animate(byId("board"), { transform: [`rotate(${swing}deg) scale(1)`, `rotate(${swing / 2}deg) scale(0.85)`, "rotate(0) scale(1)"] }, { duration: 600 });
}

function draw() {
  if (!scene) return; // The new table's first scene is on its way.
  const { step, savedTable } = review;
  if (tableOnShow !== (savedTable ?? table)) {
    tableOnShow = savedTable ?? table;
    panels.seatPlayers(tableOnShow, sit);
    layBoard();
  }
  const past = Boolean(savedTable || (step && !(finished() && review.atEnd)));
  // A finished game has its chart under the prompt already, so stepping back must move nothing.
  const chartOnly = past && Boolean(savedTable || !finished());
  if (chartOnly && !document.body.classList.contains("chart-only")) scrollTo(0, 0);
  document.body.dataset.mode = savedTable ? "table" : scene.mode;
  document.body.classList.toggle("past", past);
  document.body.classList.toggle("chart-only", chartOnly);
  document.body.classList.toggle("reviewing", Boolean(step));
  document.body.classList.toggle("asking", scene.notice.asking);
  const controlled = controls?.show();
  if (past) marbles.show(step.marbles, { path: step.path });
  else marbles.show(controlled?.marbles ?? scene.marbles, { ...scene, path: scene.history[0]?.path, ...controlled });
  panels.showNotice(table.labels, scene.notice, controls?.paired ? offer.buttons : []);
  panels.showChoices(scene.notice.asking ? scene.choices : []);
  panels.showPlayers(tableOnShow, savedTable ? step : scene, bottom());
  panels.showHistory(tableOnShow, step ? review.lines : scene.history);
  byId("review").hidden = !step;
  byId("look-back").hidden = Boolean(step) || !scene.history.length;
  placeBanners();
}

/** Banners stand under or beside the board, so that they hide no hole. */
function placeBanners() {
  const { bottom: under, right } = byId("board").getBoundingClientRect();
  document.body.style.setProperty("--under-board", `${Math.max(0, under)}px`);
  document.body.style.setProperty("--beside-board", `${right}px`);
}

for (const change of ["scroll", "resize"]) addEventListener(change, placeBanners);
byId("look-back").addEventListener("click", async () => {
  await review.open(table);
  byId("step").focus({ preventScroll: true });
});
byId("live").addEventListener("click", () => {
  backToGame();
  draw();
  byId(finished() ? "title" : "look-back").focus({ preventScroll: true });
});
// eslint-disable-next-line compat/compat -- A browser that lacks it gets no button.
byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () => document.documentElement.requestFullscreen());
offerVoice();
listen({ table: onTable, scene: onScene, offer: onOffer }, onTrouble);
