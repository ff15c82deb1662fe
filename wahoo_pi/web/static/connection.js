// This module listens to the box's event stream, and opens it afresh whenever it breaks or falls silent.
//
// A browser gives all of its tabs six connections to one address, so they share one stream: the
// tab that opened it last keeps it, and passes on what it hears. Before Safari 15.4 tabs cannot
// talk to each other, so each has its own stream.

const SILENCE_MS = 12_000; // This is longer than two of the box's heartbeats.
const RETRY_MS = { gone: 1_000, full: 10_000 };

/** `handlers` has a function for each event. `onTrouble` is given "gone", "full", or null. */
export function listen(handlers, onTrouble) {
  // eslint-disable-next-line compat/compat -- It is used only where it exists.
  const tabs = window.BroadcastChannel ? new BroadcastChannel("events") : undefined;
  const newest = {};
  let source, timer, openedAt;

  function after(delay, action) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  /** A stream begins by sending everything again, which is no news. */
  function hear({ name, data }) {
    after(SILENCE_MS, lost);
    if (name in RETRY_MS) return onTrouble(name);
    if (name in handlers && data !== newest[name]) {
      newest[name] = data;
      handlers[name](JSON.parse(data));
    }
    onTrouble(null);
  }

  function close() {
    source?.close();
    source = undefined;
  }

  function retry(trouble) {
    if (source) tabs?.postMessage({ name: trouble });
    close();
    onTrouble(trouble);
    after(RETRY_MS[trouble], open);
  }

  const lost = () => retry("gone");

  function open() {
    close();
    openedAt = Date.now() + Math.random(); // Of two tabs that open at once, one must give way.
    tabs?.postMessage({ name: "opened", openedAt });
    source = new EventSource("/page/events");
    for (const name of [...Object.keys(handlers), "heartbeat"]) {
      source.addEventListener(name, ({ data }) => {
        tabs?.postMessage({ name, data });
        hear({ name, data });
      });
    }
    source.addEventListener("full", () => retry("full"));
    source.addEventListener("error", lost);
    after(SILENCE_MS, lost);
  }

  tabs?.addEventListener("message", ({ data: message }) => {
    if (message.name === "opened") {
      if (source && message.openedAt < openedAt) return;
      close();
      after(SILENCE_MS, lost);
    } else if (!source) {
      if (message.name === "left") open();
      else hear(message);
    }
  });
  addEventListener("pagehide", () => source && tabs?.postMessage({ name: "left" }));
  // A phone freezes the tabs that are out of sight, so the one in front takes the stream over.
  document.addEventListener("visibilitychange", () => document.hidden || open());
  open();
}
