// The dialogs: a welcome, a new game, the menu with its settings, the rules and sharing.

/** @import { Page } from "./main.js" */
/** @import { RulesText, State } from "./protocol.js" */

import { closeDialog, copyable, download, leaving, showDialog } from "./dialog.js";
import { button, element, sentence } from "./dom.js";
import { showCalendar, showGames, showStatistics } from "./record.js";

const paragraphs = (/** @type {RulesText} */ rules) =>
  rules.paragraphs.map((text) => element("p", {}, text));

/** For someone who has made no move here yet. */
export async function showWelcome(/** @type {Page} */ page) {
  const { tr } = page.words;
  const { games = [] } = page.hasRecord ? await page.table.games() : {};
  if (page.table.state?.ply || games.some(({ moves }) => moves)) return;
  const sentences = [
    tr("Build each suit into a run, from its king down to its ace."),
    tr("Move any face-up card, with all that lie on it, onto the next higher card of its suit."),
    tr("Only a king goes into an empty column, and when you are stuck, deal the tail."),
  ];
  // Those are Scorpion's rules. Any other game's own text is shown instead.
  const { rules } = await page.table.rules();
  const lines = sentences.map((text) => element("p", {}, text));
  const dialog = showDialog(
    page,
    tr("Welcome to {game}", { game: rules?.title ?? "" }),
    !rules || rules.name === "scorpion" ? lines : paragraphs(rules),
    [button(closeDialog, { class: "primary" }, tr("Play"))],
  );
  dialog.addEventListener("close", () => page.change({ welcomed: true }));
}

export async function showNewGame(/** @type {Page} */ page) {
  const [{ table }, { tr }] = [page, page.words];
  const { rules, presets = [], state } = await table.rules();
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
  const isGivingUp = state.peeking && state.can_undo && state.status !== "won";
  const offer = [tr("Giving up this game?"), leaving(tr("Show the solution"), table.solution)];
  const dialog = showDialog(
    page,
    tr("New game"),
    [isGivingUp && element("p", { class: "offer" }, ...offer), form, failure],
    [button(closeDialog, {}, tr("Cancel")), submit],
  );

  let isDealing = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isDealing) return;
    const deal = typed.value.trim() || String(new FormData(form).get("kind"));
    [isDealing, submit.textContent] = [true, tr("Dealing…")];
    const asked = page.openLink(deal) ?? table.newGame({ rules: menu.value, deal });
    const reply = await asked.catch(() => null);
    [isDealing, submit.textContent] = [false, tr("Deal")];
    if (!reply?.ok) failure.textContent = sentence(reply?.error?.message ?? tr("No answer came."));
    else if (dialog.open) dialog.close();
    else if (state.game) await table.resume(state.game); // It was cancelled while it was looked for.
  });
}

export function showMenu(/** @type {Page} */ page) {
  const [{ table, hasRecord }, { tr }] = [page, page.words];
  const { peeking, sharing, can_undo: hasMoves, status } = /** @type {State} */ (table.state);
  const isOpen = status !== "won";
  const choices = [
    hasMoves && leaving(tr("Restart this deal"), table.restart),
    hasMoves && peeking && isOpen && leaving(tr("Take me back"), table.takeBack),
    peeking && isOpen && leaving(tr("Give up and see the solution"), table.solution),
    button(() => showRules(page), {}, tr("How to play")),
    hasRecord && button(() => showGames(page), {}, tr("My games")),
    hasRecord && button(() => showCalendar(page), {}, tr("Daily deals")),
    hasRecord && button(() => showStatistics(page), {}, tr("Statistics")),
    sharing && button(() => showSharing(page), {}, tr("Share")),
  ];
  /** @type {(name: string, words: string) => Element} */
  const setting = (name, words) => {
    const box = element("input", { type: "checkbox", checked: Boolean(page.settings[name]) });
    box.addEventListener("change", () => page.change({ [name]: box.checked }));
    return element("label", { class: "switch" }, box, words);
  };
  showDialog(page, tr("More"), [
    element("div", { class: "menu" }, ...choices),
    setting("showOdds", tr("Show the odds of winning (an aid)")),
    peeking && setting("safeHints", tr("Hints peek, so that they never lose")),
    setting("oneTap", tr("One tap moves a card")),
    setting("fourColor", tr("Four colours")),
    setting("hideScore", tr("Hide the score")),
    setting("hideClock", tr("Hide the clock")),
    element("label", {}, tr("Language"), languageMenu(page)),
  ]);
}

function languageMenu(/** @type {Page} */ page) {
  const { tr, languages } = page.words;
  const ownName = (/** @type {string} */ code) =>
    new Intl.DisplayNames(code, { type: "language" }).of(code);
  const options = languages.map((code) =>
    element("option", { value: code, lang: code }, ownName(code)),
  );
  const menu = element(
    "select",
    { name: "language" },
    new Option(tr("As the browser"), ""),
    ...options,
  );
  menu.value = String(page.settings.language ?? "");
  menu.addEventListener("change", async () => {
    await page.change({ language: menu.value || null });
    if (!menu.isConnected) return;
    showMenu(page);
    /** @type {HTMLElement} */ (document.querySelector("dialog[open] select")).focus();
  });
  return menu;
}

async function showRules(/** @type {Page} */ page) {
  const { tr } = page.words;
  const { rules } = await page.table.rules();
  if (!rules) return;
  const controls = [
    tr("Drag a card, or click it and then where it should go. A double click moves it at once."),
    tr("Point at a card or hold it to see its parent and its child."),
    tr("Arrow keys go from card to card. Enter picks cards up and puts them down."),
    tr("M moves a card at once. Esc puts cards back, or closes a review."),
    tr("On the table, U is undo, R redo, H hint, F finish, V review and N new game."),
  ];
  showDialog(page, tr("How to play {game}", { game: rules.title }), [
    ...paragraphs(rules),
    element("h3", {}, tr("Controls")),
    element("ul", {}, ...controls.map((text) => element("li", {}, text))),
  ]);
}

async function showSharing(/** @type {Page} */ page) {
  const { tr } = page.words;
  const { deal_link: deal, game_link: replay, save, state } = await page.table.share();
  if (!save) return closeDialog();
  const address = location.origin + location.pathname;
  const local = tr("These links point at your own computer. A friend can paste one into New game.");
  const note = element("p", { role: "status" }, page.backend.isLocal && local);
  showDialog(page, tr("Share"), [
    copyable(page, tr("This deal"), address + deal, note),
    copyable(page, tr("A replay of my moves"), address + replay, note),
    state.number && copyable(page, tr("The deal's number"), state.number, note),
    button(() => download("scorpion-game.txt", save), {}, tr("Download as a save")),
    note,
  ]);
}
