// What the page's dialogs share. Each is made when it opens, in the language of that moment.

/** @import { Page } from "./page.js" */

import { NoReply } from "../table/client.js";
import { element, button as plainButton } from "../table/dom.js";

/** @typedef {Node | string | false | null | undefined} Part */

/** The player has gone on to something else, so a reply must not open its dialog. */
class TooLate extends Error {}

/** How often a dialog has been opened or closed. */
let changes = 0;

/**
 * Wait for what a dialog needs, and give up if the player has opened or closed one meanwhile.
 * @template Result
 * @param {Promise<Result>} pending
 */
export async function inTime(pending) {
  const before = changes;
  const result = await pending;
  if (changes !== before) throw new TooLate();
  return result;
}

/** Run what the player asked for. If no reply comes, the table says so, behind any dialog. */
export async function attempt(/** @type {() => unknown} */ action) {
  const before = changes;
  try {
    await action();
  } catch (error) {
    if (!(error instanceof NoReply || error instanceof TooLate)) throw error;
    if (changes === before) closeDialog();
  }
}

/** @type {(action: () => unknown, attributes: Record<string, unknown>, ...children: (Node | string)[]) => HTMLButtonElement} */
export const button = (action, attributes, ...children) =>
  plainButton(() => attempt(action), attributes, ...children);

/**
 * Show a dialog in place of any that is open. When it closes, the cards get the focus.
 * @param {Page} page
 * @param {string} title
 * @param {Part[]} content
 * @param {Part[]} [actions] Without them, there is a button to close it.
 */
export function showDialog(page, title, content, actions) {
  const { tr } = page.words;
  closeDialog();
  const closing = button(closeDialog, { class: "primary" }, tr("Close"));
  const dialog = element(
    "dialog",
    { "aria-label": title },
    element("h2", { tabindex: -1, autofocus: true }, title),
    ...content,
    element("div", { class: "row" }, ...(actions ?? [closing])),
  );
  dialog.addEventListener("cancel", closeDialog);
  dialog.addEventListener("close", () => {
    dialog.remove(); // The browser can close a dialog without a cancel event.
    if (!document.querySelector("dialog") && !page.table.matches(":focus-within"))
      page.table.focus();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialog() {
  changes += 1;
  const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"));
  dialog?.close();
  dialog?.remove();
}

/**
 * A button that closes the dialog, and then acts.
 * @param {string} name
 * @param {() => unknown} action
 */
export function closingButton(name, action, attributes = {}) {
  const leave = () => {
    closeDialog();
    return action();
  };
  return button(leave, attributes, name);
}

/**
 * A field with a button that copies it.
 * @param {Page} page
 * @param {string} name
 * @param {string} text
 * @param {Element} note The element that confirms the copy.
 */
export function copyable(page, name, text, note) {
  const { tr } = page.words;
  const field = element("input", { type: "text", readonly: true, value: text });
  async function copy() {
    field.select();
    try {
      await navigator.clipboard.writeText(text);
      note.textContent = tr("Copied.");
    } catch {
      note.textContent = tr("It is selected, for you to copy.");
    }
  }
  const label = { "aria-label": tr("Copy: {what}", { what: name }) };
  const parts = [element("label", {}, name, field), button(copy, label, tr("Copy"))];
  return element("div", { class: "copyable" }, ...parts);
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  element("a", { href, download: name }).click();
}
