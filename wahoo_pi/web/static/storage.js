// The browser keeps its viewer's choices. The page still works in one that refuses to.

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

export function keep(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {
    // The choice lasts until the page is closed.
  }
}
