// This module keeps the screen lit during a game.
//
// Browsers offer their wake lock only over HTTPS, but they also stay lit while a video plays.
// Chromium wants that video to be large. Safari wants it to have sound and not to loop, and lets it
// sound only after a touch. So a blank clip with a silent sound track lies behind the whole page.
// `make awake-clip` makes the clip.

import { byId } from "./dom.js";
import { keep, recall } from "./storage.js";

const IDLE_MS = 20 * 60_000; // After so long without a press, the family has left the table.
const REWIND_AFTER = 1; // The clip lasts four seconds.
const NEEDS_SOUND = navigator.vendor.startsWith("Apple"); // Elsewhere, sound would only hush the owner's music.

const video = byId("awake");
const toggle = byId("stay-lit");
let allowed = recall("stayLit") ?? true;
let inPlay = false;
let idle, loading;

/** Call this after each change, to say whether a game is under way. */
export function stayLit(playing) {
  inPlay = playing;
  clearTimeout(idle);
  if (playing) idle = setTimeout(() => stayLit(false), IDLE_MS);
  update();
}

/** Safari plays a video from memory, but not from a server that sends only whole files. */
async function load() {
  const clip = await (await fetch("/page/awake.mp4")).blob();
  video.src = URL.createObjectURL(clip);
  update();
}

function update() {
  toggle.setAttribute("aria-checked", allowed);
  if (!allowed || !inPlay || document.hidden) video.pause();
  else if (video.src) video.play().catch(() => {}); // If the browser refuses, the next touch tries again.
  else loading ??= load().catch(() => (loading = undefined));
}

video.addEventListener("timeupdate", () => {
  if (video.currentTime > REWIND_AFTER) video.currentTime = 0;
});
video.addEventListener("ended", update);
toggle.addEventListener("click", () => keep("stayLit", (allowed = !allowed)));
document.addEventListener("visibilitychange", update);
for (const touch of ["click", "touchend"]) {
  addEventListener(touch, () => {
    video.muted = !NEEDS_SOUND;
    update();
  });
}
