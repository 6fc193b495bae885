// What a reload keeps. Where the browser refuses to store it, the page works on without.

export function load(key) {
  try {
    return JSON.parse(localStorage.getItem(`wagerlab.1.${key}`));
  } catch {
    return null;
  }
}

/** Return whether the value was stored. */
export function save(key, value) {
  try {
    localStorage.setItem(`wagerlab.1.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
