// What the library has to think about: hints, finishing, the odds, going back and the review.

import { byId, onPress, say, sentence } from "./dom.js";

const FINISH_MILLISECONDS = 110;

export function setUpCoach(game, table, stepper) {
  let waiting = 0;

  async function ponder(words, request, use) {
    await game.inTurn(() => stepper.close());
    say({ message: words });
    document.body.classList.toggle("thinking", ++waiting > 0);
    await game.think(request, use);
    document.body.classList.toggle("thinking", --waiting > 0);
  }

  onPress("hint", () =>
    ponder("thinking…", { do: "hint", safe: Boolean(game.settings.safeHints) }, ({ hint }) => {
      table.suggest(hint.move);
      say(hint);
    }),
  );

  onPress("finish", () => game.inTurn(finish));

  // The game is won at once. Its moves are then looked at one by one, so that they can be watched.
  async function finish() {
    await stepper.close();
    const { game: id, version, ply } = game.state;
    say({ message: "looking for a finish…" });
    const reply = await game.backend.thinker({ do: "finish", game: id, version });
    if (reply.played?.length) return watch(ply + 1, reply.state.ply);
    await game.refresh();
    say(reply.error ?? { message: "no sure win was found from here" });
  }

  async function watch(ply, last) {
    await game.send(ply < last ? { do: "look", ply } : { do: "state" });
    const { mark } = game;
    const goOn = () => game.inTurn(() => mark === game.mark && watch(ply + 1, last));
    if (ply < last) setTimeout(goOn, FINISH_MILLISECONDS);
  }

  onPress("take-back", () => ponder("looking back…", { do: "take_back" }, say));

  for (const id of ["notice-review", "show-review"]) {
    onPress(id, () =>
      ponder("going over your moves…", { do: "review" }, ({ review }) => {
        say({ message: "" });
        return stepper.openReview(review);
      }),
    );
  }
}

export function showOdds(game) {
  const isWanted = Boolean(game.settings.showOdds);
  byId("odds-figure").hidden = !isWanted;
  byId("odds").textContent = "…";
  byId("odds").title = "";
  if (!isWanted || game.seen) return;
  game.think({ do: "odds" }, ({ odds }) => {
    byId("odds").textContent = odds.figure ?? "?";
    byId("odds").title = sentence(odds.message);
  });
}
