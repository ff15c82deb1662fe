// This script tells a browser that it is too old for the page. Any browser must be able to read it,
// so it keeps to the JavaScript of 2009.

(function () {
  "use strict";

  var RETRY_MS = 2000;

  function sayTooOld() {
    document.getElementById("too-old").removeAttribute("hidden");
  }

  // Safari learned aspect-ratio in version 15, and the board has no shape without it.
  if (!(window.CSS && CSS.supports("aspect-ratio", "1"))) sayTooOld();

  function onError(event) {
    if (event.error instanceof SyntaxError && !document.body.hasAttribute("data-mode")) sayTooOld();
    // A script that never arrived says nothing about the browser. The box was restarting.
    if (event.target.tagName === "SCRIPT") setTimeout(reloadOnceAnswered, RETRY_MS);
  }

  function reloadOnceAnswered() {
    var request = new XMLHttpRequest();
    request.onload = function () { location.reload(); };
    request.onerror = function () { setTimeout(reloadOnceAnswered, RETRY_MS); };
    request.open("HEAD", "/");
    request.send();
  }

  addEventListener("error", onError, true);
})();
