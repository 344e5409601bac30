// The dialog that deals a new game.

/** @import { Page } from "./page.js" */

import { element, sentence } from "../table/dom.js";
import { isAnotherGame } from "../table/states.js";
import { button, closeDialog, closingButton, inTime, showDialog } from "./dialog.js";
import { paragraphs } from "./help.js";
import { openLink } from "./links.js";

export async function showNewGame(/** @type {Page} */ page) {
  const { table } = page;
  const { tr } = page.words;
  const { rules, presets = [], state } = await inTime(table.rules());
  if (!rules) return;
  const choices = presets.some(({ name }) => name === rules.name) ? presets : [rules, ...presets];
  const options = choices.map(({ title, name }) => new Option(title, name));
  const menu = element("select", { name: "rules" }, ...options);
  const rulesText = element("div");
  const showRules = () => rulesText.replaceChildren(...paragraphs(choices[menu.selectedIndex]));
  menu.value = rules.name;
  menu.addEventListener("change", showRules);
  showRules();

  const kinds = Object.entries({
    winnable: tr("Winnable"),
    any: tr("Any"),
    daily: tr("Today's"),
    easy: tr("Easy"),
    medium: tr("Medium"),
    hard: tr("Hard"),
  }).map(([value, name], index) =>
    element(
      "label",
      {},
      element("input", { type: "radio", name: "kind", value, checked: !index }),
      name,
    ),
  );
  const typed = element("input", { type: "text", name: "typed", autocomplete: "off" });
  const failure = element("p", { class: "failure", role: "alert" });
  const submit = element("button", { form: "new-game", class: "primary" }, tr("Deal"));
  const form = element(
    "form",
    { id: "new-game" },
    element("label", {}, tr("Game"), menu),
    element(
      "fieldset",
      {},
      element("legend", {}, tr("Kind of deal")),
      element("div", {}, ...kinds),
    ),
    state.sharing && element("label", {}, tr("Or a deal number, or a shared link"), typed),
    element("details", {}, element("summary", {}, tr("Rules of this game")), rulesText),
  );
  const isPlayed = !isAnotherGame(table.shown ?? state, state);
  const isGivingUp = isPlayed && state.peeking && state.can_undo && state.status !== "won";
  const offer = [
    tr("Giving up this game?"),
    closingButton(tr("Show the solution"), () => table.press("solution")),
  ];
  const dialog = showDialog(
    page,
    tr("New game"),
    [isGivingUp && element("p", { class: "offer" }, ...offer), form, failure],
    [button(closeDialog, {}, tr("Cancel")), submit],
  );

  const open = new AbortController();
  dialog.addEventListener("close", () => open.abort());
  let isDealing = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isDealing) return;
    const deal = typed.value.trim() || String(new FormData(form).get("kind"));
    isDealing = true;
    submit.textContent = tr("Dealing…");
    const options = { rules: menu.value, deal, resume: true };
    const asked = openLink(page, deal) ?? table.newGame(options, open.signal);
    const reply = await asked.catch(() => null);
    isDealing = false;
    submit.textContent = tr("Deal");
    if (!reply?.ok) failure.textContent = sentence(reply?.error?.message ?? tr("No answer came."));
    else if (dialog.open) closeDialog();
  });
}
