// The dialogs: a new game, the menu and its settings, the rules, the statistics and sharing.

import { byId, clockTime, element, enable, onPress, sentence } from "./dom.js";
import { linkTo, readLink } from "./links.js";

const SETTINGS = ["showOdds", "safeHints", "oneTap", "fourColor"];

export function setUpDialogs(game, { openLink, onSettings }) {
  for (const button of document.querySelectorAll("[data-close]")) {
    button.addEventListener("click", () => button.closest("dialog").close());
  }
  setUpNewGame(game, openLink);
  setUpMenu(game, onSettings);
  setUpSharing(game);
}

const paragraphs = (rules) => rules.paragraphs.map((text) => element("p", "", text));

function setUpNewGame(game, openLink) {
  const [dialog, form, menu] = ["new-dialog", "new-form", "preset"].map(byId);
  let choices = [];
  let attempt = 0;
  const showRules = () =>
    byId("preset-rules").replaceChildren(...paragraphs(choices[menu.selectedIndex]));

  async function open() {
    const reply = await game.ask({ do: "rules" });
    if (!reply?.ok) return;
    const { rules, presets } = reply;
    choices = presets.some(({ name }) => name === rules.name) ? presets : [rules, ...presets];
    menu.replaceChildren(...choices.map(({ title, name }) => new Option(title, name)));
    menu.value = rules.name;
    byId("number").value = byId("new-error").textContent = "";
    showRules();
    dialog.showModal();
  }

  async function deal() {
    const typed = byId("number").value.trim();
    const link = readLink(typed);
    const mine = ++attempt;
    const request = {
      do: "new",
      rules: menu.value,
      deal: typed || form.elements.deal.value,
    };
    byId("start").textContent = "Dealing…";
    const asked = link ? openLink(link) : game.deal(request, () => mine === attempt);
    const reply = await asked.catch(() => null);
    if (mine !== attempt) return;
    byId("start").textContent = "Deal";
    if (reply?.ok) dialog.close();
    else byId("new-error").textContent = sentence(reply?.error.message ?? game.backend.trouble);
  }

  onPress("new", open);
  onPress("notice-new", open);
  menu.addEventListener("change", showRules);
  dialog.addEventListener("close", () => {
    attempt += 1; // A deal that is still being looked for is no longer wanted.
    byId("start").textContent = "Deal";
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    deal();
  });
}

function setUpMenu(game, onSettings) {
  let previous;
  onPress("more", async () => {
    for (const name of SETTINGS) byId(name).checked = Boolean(game.settings[name]);
    byId("more-dialog").showModal();
    const reply = await game.ask({ do: "games" });
    previous = reply?.games?.find(({ id }) => id !== game.state.game);
    enable("previous", Boolean(previous));
  });
  for (const name of SETTINGS) {
    byId(name).addEventListener("change", () =>
      game.ask({ do: "settings", settings: { [name]: byId(name).checked } }).then(onSettings),
    );
  }
  onPress("previous", () =>
    game.inTurn(() => previous && game.send({ do: "resume", game: previous.id })),
  );
  onPress("show-rules", async () => {
    const reply = await game.ask({ do: "rules" });
    if (!reply?.ok) return;
    byId("rules-title").textContent = `How to play ${reply.rules.title}`;
    byId("rules-text").replaceChildren(...paragraphs(reply.rules));
    byId("rules-dialog").showModal();
  });
  onPress("show-statistics", async () => {
    const reply = await game.ask({ do: "statistics" });
    if (!reply?.ok) return;
    byId("statistics").replaceChildren(...reply.statistics.map(statisticsRow));
    byId("statistics-dialog").showModal();
  });
}

function statisticsRow(row) {
  const line = element("tr");
  const figures = [
    `${row.won} of ${row.played}`,
    row.streak,
    row.best_streak,
    row.best_seconds === null ? "none" : clockTime(row.best_seconds),
    row.daily_streak,
  ];
  const cells = figures.map((figure) => element("td", "", figure));
  line.append(element("th", "", row.rules.title), ...cells);
  line.firstChild.scope = "row";
  return line;
}

function setUpSharing(game) {
  let save;
  onPress("download", () => {
    const href = `data:text/plain;charset=utf-8,${encodeURIComponent(save)}`;
    Object.assign(element("a"), { href, download: "scorpion-game.txt" }).click();
  });
  onPress("show-share", async () => {
    const reply = await game.ask({ do: "share" });
    if (!reply?.ok) return;
    save = reply.save;
    byId("deal-link").value = linkTo(reply.deal_link);
    byId("replay-link").value = linkTo(reply.game_link);
    byId("share-note").textContent = game.backend.isLocal
      ? "These links point at your own computer. A friend can paste one into New game."
      : "";
    byId("share-dialog").showModal();
  });
  for (const button of document.querySelectorAll("[data-copy]")) {
    button.addEventListener("click", async () => {
      const field = byId(button.dataset.copy);
      field.select();
      try {
        await navigator.clipboard.writeText(field.value);
        byId("share-note").textContent = "Copied.";
      } catch {
        byId("share-note").textContent = "The link is selected, for you to copy.";
      }
    });
  }
}
