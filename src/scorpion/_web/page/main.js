// Puts the page together. It holds no rule of the game: all of that is asked of the library.

import { connect } from "./backend.js";
import { setUpCoach, showOdds } from "./coach.js";
import { setUpDialogs } from "./dialogs.js";
import { announce, byId, clockTime, enable, onPress, say, sentence } from "./dom.js";
import { Game } from "./line.js";
import { Hand } from "./hand.js";
import { Keyboard } from "./keyboard.js";
import { readLink } from "./links.js";
import { followPointer } from "./pointer.js";
import { Stepper } from "./stepper.js";
import { Table } from "./board.js";

const felt = byId("felt");
const [backend, art] = await Promise.all([
  connect(),
  fetch("cards.json").then((file) => file.json()),
]);
const game = new Game(backend, measure);
const table = new Table(art);
const hand = new Hand(game, table);
const keyboard = new Keyboard(game, table, hand);
const stepper = new Stepper(game, table, showNotice);

let shownMark = null;
let shownAt = 0;
let dismissed = null;

function measure() {
  return { width: Math.max(felt.clientWidth, 1), height: Math.max(felt.clientHeight, 1) };
}

function show({ detail: events }) {
  const state = game.shown;
  const hasChanged = shownMark !== game.mark;
  const hadNotice = !byId("notice").hidden;
  [shownMark, shownAt] = [game.mark, performance.now()];
  keyboard.beforeDrawing();
  table.draw(state, game.settings);
  keyboard.afterDrawing(hasChanged);
  if (!game.seen) stepper.hide();
  showFigures(state);
  showNotice();
  if (!hasChanged) return;
  hand.empty();
  table.suggest(null);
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
  tick();
  const isPlaying = !game.seen;
  for (const id of ["undo", "restart", "show-review"]) enable(id, isPlaying && state.can_undo);
  enable("redo", isPlaying && state.can_redo);
  enable("hint", isPlaying && state.status === "playing");
  enable("finish", isPlaying && state.can_finish);
}

function showNotice() {
  const { notice, status, can_undo: hasMoves } = game.state;
  if (!notice) dismissed = null;
  byId("notice").hidden =
    !notice || notice.kind === dismissed || stepper.isOpen || Boolean(game.seen);
  if (!notice) return;
  byId("notice").classList.toggle("won", status === "won");
  byId("notice-text").textContent = notice.message;
  byId("take-back").hidden = status === "won" || !hasMoves;
  byId("notice-review").hidden = !hasMoves;
  byId("dismiss").hidden = status !== "playing";
}

function tick() {
  const { seconds, clock_running: isRunning } = game.shown;
  const since = isRunning ? Math.floor((performance.now() - shownAt) / 1000) : 0;
  byId("time").textContent = clockTime(seconds + since);
}

function openLink({ kind, code }) {
  return game.inTurn(() =>
    kind === "replay" ? stepper.openReplay(code) : game.send({ do: "load", code }),
  );
}

async function followHash() {
  const link = readLink(location.hash);
  if (!link) return;
  history.replaceState(null, "", location.pathname); // Or a reload would deal it again.
  await openLink(link);
}

function travel(command, done) {
  return game.inTurn(async () => {
    const reply = await game.send({ do: command });
    if (reply.ok && done) announce(done);
  });
}

async function start() {
  await followHash(); // First, so that a newcomer with a link is not dealt another game as well.
  await game.send({ do: "settings" });
  showOdds(game);
  table.root.setAttribute("aria-busy", "false");
  backend.warmUp();

  followPointer(game, table, hand);
  setUpCoach(game, table, stepper);
  setUpDialogs(game, {
    openLink,
    onSettings: () => showOdds(game),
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
      return game.refresh();
    });
  }).observe(felt);
  setInterval(tick, 250);
  addEventListener("hashchange", followHash);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) game.inTurn(() => game.refresh());
    else if (game.state.clock_running) game.ask({ do: "pause" });
  });
  addEventListener("focus", () => game.inTurn(() => game.refresh()));
}

game.addEventListener("update", show);
game.addEventListener("begin", () => {
  dismissed = null;
  shownMark = null;
  keyboard.beforeDrawing();
  keyboard.reset();
  table.clear();
});
await start().catch((error) => {
  console.error(error);
  say({ message: backend.trouble });
});
