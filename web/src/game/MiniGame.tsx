import { Board } from "../board/Board";
import { START, useSteps } from "../board/steps";
import { useGame } from "./LiveGame";
import { Seat } from "./Seat";
import { t } from "./text";

/** A small live board that leads to its game. */
export function MiniGame({ id }: { id: string }) {
  const game = useGame(id);
  const step = useSteps(game.moves, game.state.value).at(-1) ?? START;
  return (
    <a class="mini plain" href={`/game/${id}`}>
      <span class="sr-only">{t.watch}</span>
      <Seat game={game} color="black" />
      <Board step={step} orientation="white" small />
      <Seat game={game} color="white" />
    </a>
  );
}
