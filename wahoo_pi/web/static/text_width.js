// This module measures names, so that type can be made small enough to keep each word whole.

const SAMPLE_PIXELS = 100;

const ruler = document.createElement("canvas").getContext("2d");

/** Returns the width in em of the widest of these texts, in the bold type of the page's headings. */
export function widest(texts) {
  const serif = getComputedStyle(document.documentElement).getPropertyValue("--serif");
  ruler.font = `700 ${SAMPLE_PIXELS}px ${serif}`;
  return Math.max(1, ...texts.map((text) => ruler.measureText(text).width / SAMPLE_PIXELS));
}
