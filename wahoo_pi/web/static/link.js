// The line to the device. It is opened afresh whenever it breaks or falls silent.

const SILENCE_MS = 12_000; // more than two of the device's pulses
const RETRY_MS = 1_000;

export function listen({ onTable, onScene, onPresence }) {
  let source, timer;

  function after(delay, action) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function heard() {
    onPresence(true);
    after(SILENCE_MS, lost);
  }

  function lost() {
    source.close();
    onPresence(false);
    after(RETRY_MS, open);
  }

  function open() {
    source = new EventSource("/page/events");
    source.addEventListener("table", (event) => onTable(JSON.parse(event.data)));
    source.addEventListener("scene", (event) => onScene(JSON.parse(event.data)));
    source.addEventListener("scene", heard);
    source.addEventListener("pulse", heard);
    source.addEventListener("error", lost);
    after(SILENCE_MS, lost);
  }

  open();
}
