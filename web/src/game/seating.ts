/** Takes a player to the board when they are paired, from whatever page they are on. */
import { effect, signal } from "@preact/signals";
import { texts } from "../i18n/texts";
import { on } from "../net/socket";
import type { Frames } from "../net/types";
import { call } from "../shell/attention";
import { navigate, path } from "../shell/navigation";
import { hold, liveGame, other } from "./LiveGame";

const t = texts({
  white: [
    "Game on: you have White against {name}.",
    "La partie commence : vous avez les Blancs contre {name}.",
  ],
  black: [
    "Game on: you have Black against {name}.",
    "La partie commence : vous avez les Noirs contre {name}.",
  ],
});

/** The reader's own games. */
export const gamesInPlay = signal<string[]>([]);
/** When each of them was heard of, on `performance.now()`, until its board is shown. */
export const pairedAt = new Map<string, number>();

export function seatPlayerWhenPaired(): void {
  on("gameStart", (frame) => {
    // An organiser may play on a phone while signed in to the screen that the whole room watches.
    if (path.peek().endsWith("/projector")) return;
    const game = liveGame(frame.game);
    game.ifDrawn.value = frame.ifDrawn ?? [];
    game.load(frame);
    // It is sent again with each new connection.
    if (!gamesInPlay.peek().includes(game.id)) seat(frame);
  });
}

function seat(frame: Frames["gameStart"]): void {
  const game = liveGame(frame.game);
  const release = hold(game);
  const isAtAnotherBoard = gamesInPlay.peek().some((id) => path.peek() === `/game/${id}`);
  gamesInPlay.value = [...gamesInPlay.peek(), game.id];
  effect(function (this: { dispose: () => void }) {
    if (game.isInPlay && !game.missing.value) return;
    gamesInPlay.value = gamesInPlay.peek().filter((id) => id !== game.id);
    release();
    this.dispose();
  });
  pairedAt.set(game.id, performance.now());
  call(t[frame.color]({ name: frame[other(frame.color)].name }), `/game/${game.id}`, "start");
  if (!isAtAnotherBoard) navigate(`/game/${game.id}`);
}
