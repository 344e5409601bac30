// Puts the page together. It holds no rule of the game: all of that is asked of the library.

import { connect } from "./backend.js";
import { setUpCoach, showOdds } from "./coach.js";
import { setUpDialogs } from "./dialogs.js";
import { announce, byId, clockTime, enable, onPress, say, sentence } from "./dom.js";
import { Game } from "./game.js";
import { Hand } from "./hand.js";
import { Keyboard } from "./keyboard.js";
import { readLink } from "./links.js";
import { followPointer } from "./pointer.js";
import { Record } from "./record.js";
import { Stepper } from "./stepper.js";
import { Table } from "./table.js";

const SECONDS_BETWEEN_SAVES = 10;

const felt = byId("felt");
const [backend, art] = await Promise.all([
  connect(),
  fetch("cards.json").then((file) => file.json()),
]);
const record = new Record(backend, await backend.load());
const game = new Game(backend, record, measure);
const table = new Table(art);
const hand = new Hand(game, table);
const keyboard = new Keyboard(game, table, hand);
const stepper = new Stepper(game, table, showNotice);

let shownChanges = -1;
let dismissed = null;

function measure() {
  return { width: Math.max(felt.clientWidth, 1), height: Math.max(felt.clientHeight, 1) };
}

function show({ detail: events }) {
  const { state } = game;
  const hasChanged = shownChanges !== game.changes;
  const hadNotice = !byId("notice").hidden;
  shownChanges = game.changes;
  keyboard.beforeDrawing();
  table.draw(state, record.settings);
  keyboard.afterDrawing(hasChanged);
  if (events.length) stepper.close();
  showFigures(state);
  showNotice();
  if (!hasChanged) return;
  hand.empty();
  table.suggest(null);
  if (stepper.isOpen) stepper.show();
  say({ message: "" });
  const news = events.map(({ spoken }) => spoken);
  if (!hadNotice && !byId("notice").hidden) news.push(state.notice.spoken);
  if (news.length) announce(news.map(sentence).join(" "));
  showOdds(game);
}

function showFigures(state) {
  document.title = byId("title").textContent = state.rules.title;
  byId("deal").textContent = state.number ? `Deal ${state.number}` : "";
  byId("runs").textContent = `${state.finished_runs}/${state.rules.runs}`;
  byId("moves").textContent = state.ply;
  byId("time").textContent = clockTime(game.snapshot.seconds);
  for (const id of ["undo", "restart", "show-review"]) enable(id, state.can_undo);
  enable("redo", state.can_redo);
  enable("hint", state.status === "playing");
  enable("finish", state.can_finish);
}

function showNotice() {
  const { notice, status, can_undo: hasMoves } = game.state;
  if (!notice) dismissed = null;
  byId("notice").hidden = !notice || notice.kind === dismissed || stepper.isOpen;
  if (!notice) return;
  byId("notice").classList.toggle("won", status === "won");
  byId("notice-text").textContent = notice.message;
  byId("take-back").hidden = status === "won" || !hasMoves;
  byId("notice-review").hidden = !hasMoves;
  byId("dismiss").hidden = status !== "playing";
}

function tick() {
  const { state, snapshot } = game;
  const isRunning = state?.status === "playing" && (state.can_undo || state.can_redo);
  if (!isRunning || document.hidden || stepper.isOpen || document.querySelector("dialog[open]"))
    return;
  snapshot.seconds += 1;
  byId("time").textContent = clockTime(snapshot.seconds);
  if (snapshot.seconds % SECONDS_BETWEEN_SAVES === 0) record.save();
}

async function openLink({ kind, code }) {
  const reply = await game.begin({ do: "load", code }, { isCounted: kind === "replay" });
  if (reply.ok && kind === "replay") stepper.openReplay();
  return reply;
}

async function followHash() {
  const link = readLink(location.hash);
  if (!link) return;
  history.replaceState(null, "", location.pathname); // Or a reload would deal it again.
  const reply = await openLink(link);
  if (!reply.ok) say(reply.error);
}

function travel(command, done) {
  return game.inTurn(async () => {
    stepper.close();
    const reply = await game.send({ do: command });
    if (reply.ok && done) announce(done);
  });
}

async function start() {
  const resumed = game.snapshot && (await game.ask({ do: "state" }));
  if (!resumed?.ok) await game.begin({ do: "new" });
  await followHash();
  table.root.setAttribute("aria-busy", "false");
  backend.warmUp();

  followPointer(game, table, hand);
  setUpCoach(game, table, stepper);
  setUpDialogs(game, {
    openLink,
    onSettings: () => game.ask({ do: "state" }).then(() => showOdds(game)),
  });
  onPress("undo", () => travel("undo", "move undone"));
  onPress("redo", () => travel("redo"));
  onPress("restart", () => travel("restart", "back at the start"));
  onPress("dismiss", () => {
    dismissed = game.state.notice.kind;
    showNotice();
  });
  let isResizing = false;
  new ResizeObserver(() => {
    if (isResizing) return;
    isResizing = true;
    game.inTurn(() => {
      isResizing = false;
      return game.send({ do: "state" });
    });
  }).observe(felt);
  setInterval(tick, 1000);
  addEventListener("hashchange", followHash);
  document.addEventListener("visibilitychange", async () => {
    if (document.hidden) record.save();
    else if (await record.isStale()) location.reload();
  });
}

game.addEventListener("update", show);
game.addEventListener("begin", () => {
  dismissed = null;
  stepper.close();
  keyboard.beforeDrawing();
  keyboard.reset();
  table.clear();
});
await start().catch((error) => {
  console.error(error);
  say({ message: backend.trouble });
});
