// Each prompt goes to a screen reader, and with the switch on to the browser's own voice.

import { byId } from "./dom.js";

// The switch is not remembered: browsers refuse to speak until the page has been touched.
let on = false;

export function announce(speech) {
  if (speech === byId("speech").textContent) return;
  byId("speech").textContent = speech;
  if (on) speak();
}

export function offerVoice() {
  const button = byId("speak");
  button.hidden = !("speechSynthesis" in window);
  button.addEventListener("click", () => {
    on = !on;
    button.setAttribute("aria-checked", on);
    if (on) speak();
    else speechSynthesis.cancel();
  });
}

function speak() {
  speechSynthesis.cancel(); // An old prompt must never be heard after a newer press.
  const speech = byId("speech").textContent;
  if (!speech) return;
  // Some voices spell out a word in capitals.
  const utterance = new SpeechSynthesisUtterance(speech.toLowerCase());
  utterance.lang = document.documentElement.lang;
  speechSynthesis.speak(utterance);
}
