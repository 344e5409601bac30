// Small helpers for the page. Words are always set as text, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, className = "", text = "") {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.textContent = text;
  return made;
}

export const sentence = (words) =>
  words.charAt(0).toUpperCase() + words.slice(1) + (/[.!?…]$/.test(words) || !words ? "" : ".");

// A disabled button would drop the keyboard's focus, so buttons only say that they are.
export function enable(id, isEnabled) {
  byId(id).setAttribute("aria-disabled", String(!isEnabled));
}

export function onPress(id, action) {
  byId(id).addEventListener("click", () => {
    if (byId(id).getAttribute("aria-disabled") !== "true") action();
  });
}

/** Tell a screen reader alone. */
export function announce(words) {
  byId("announcer").replaceChildren(element("span", "", sentence(words)));
}

/** Tell everyone. It takes anything with a message, such as a hint or an error. */
export function say({ message, spoken = message }) {
  byId("message").textContent = sentence(message);
  if (spoken) announce(spoken);
}

/** Tell everyone something that stays true. */
export function warn(words) {
  if (byId("warning").textContent !== sentence(words))
    byId("warning").textContent = sentence(words);
}

export function clockTime(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
