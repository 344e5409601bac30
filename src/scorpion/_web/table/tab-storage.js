// Small facts that must survive a reload. The table works without them if storage is blocked.

/** Return what `remember` stored under this name, or null. */
export function recall(/** @type {string} */ name) {
  try {
    return JSON.parse(sessionStorage.getItem(`scorpion-table ${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    sessionStorage.setItem(`scorpion-table ${name}`, JSON.stringify(value));
  } catch {
    // The browser blocks storage, or has no room.
  }
}
