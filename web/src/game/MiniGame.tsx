import { Board } from "../board/Board";
import { START, useSteps } from "../board/steps";
import { useGame } from "./LiveGame";
import { Seat } from "./Seat";
import { t } from "./text";

/** A small live board that leads to its game. */
export function MiniGame({ id }: { id: string }) {
  const game = useGame(id);
  const step = useSteps(game.moves).at(-1) ?? START;
  const { white, black } = game.state.value ?? {};
  const label = t.watch({ white: white?.name ?? "", black: black?.name ?? "" });
  return (
    <a class="mini plain" href={`/game/${id}`} aria-label={label}>
      <Seat game={game} color="black" />
      <Board step={step} orientation="white" small />
      <Seat game={game} color="white" />
    </a>
  );
}
