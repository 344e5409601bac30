// What the library has to think about: hints, finishing, the odds, going back and the review.

import { byId, onPress, say } from "./dom.js";

const FINISH_MILLISECONDS = 110;

export function setUpCoach(game, table, stepper) {
  let waiting = 0;

  async function ponder(words, request, use, options) {
    say({ message: words });
    document.body.classList.toggle("thinking", ++waiting > 0);
    await game.think(request, use, options);
    document.body.classList.toggle("thinking", --waiting > 0);
  }

  onPress("hint", () => {
    const request = { do: "hint", safe: Boolean(game.record.settings.safeHints) };
    const show = ({ hint }) => {
      stepper.close();
      table.suggest(hint.move);
      say(hint);
    };
    ponder("thinking…", request, show, { adopt: true });
  });

  onPress("finish", () =>
    ponder("looking for a finish…", { do: "finish" }, ({ played }) => {
      say({ message: played.length ? "" : "no sure win was found from here" });
      playOut(played, game.changes);
    }),
  );

  // One at a time, so that they can be watched. Any other change to the game stops them.
  function playOut([move, ...rest], changes) {
    game.inTurn(async () => {
      if (!move || changes !== game.changes) return;
      await game.send({ do: "move", ...move });
      setTimeout(playOut, FINISH_MILLISECONDS, rest, game.changes);
    });
  }

  onPress("take-back", () => ponder("looking back…", { do: "take_back" }, say, { adopt: true }));

  for (const id of ["notice-review", "show-review"]) {
    onPress(id, () =>
      ponder("going over your moves…", { do: "review" }, ({ review }) => {
        say({ message: "" });
        stepper.openReview(review);
      }),
    );
  }
}

export function showOdds(game) {
  const isWanted = Boolean(game.record.settings.showOdds);
  byId("odds-figure").hidden = !isWanted;
  byId("odds").textContent = "…";
  byId("odds").title = "";
  if (!isWanted) return;
  game.think({ do: "odds" }, ({ odds }) => {
    const isKnown = odds.exact || odds.undecided < odds.samples;
    byId("odds").textContent = isKnown ? `${Math.round(100 * odds.winnable)}%` : "?";
    byId("odds").title = `Of the ways the hidden cards could lie, ${odds.message}.`;
  });
}
