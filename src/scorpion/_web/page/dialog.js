// What the page's dialogs share. Each is made when it opens, in the language of that moment.

/** @import { Page } from "./page.js" */

import { button, element } from "../table/dom.js";

/** @typedef {Node | string | false | null | undefined} Part */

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
  dialog.addEventListener("close", () => {
    dialog.remove();
    if (!document.querySelector("dialog") && !page.table.matches(":focus-within"))
      page.table.focus();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialog() {
  /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"))?.close();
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
