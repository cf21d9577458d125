import { useState } from "preact/hooks";
import { useFrames, useGet } from "../net/hooks";
import type { Details, Outcome, Snapshot } from "../net/types";
import { type Ruling, useRulings } from "./Rulings";

/** A ruling reaches the game's log a moment before the tournament's. */
const RECORDING_MS = 600;
const BY_ARBITER = ["unknownFinish", "aborted"];

export interface GameRecord {
  tournament?: Details;
  /** About this game, newest first. */
  rulings: Ruling[];
  /** What stands in place of the game's own ending. Its log never learns of a correction. */
  corrected?: Outcome;
  reload: () => void;
}

/** What a game's tournament holds about it. */
export function useGameRecord(state: Snapshot): GameRecord {
  const path = state.tournament && `/api/tournament/${state.tournament}`;
  const tournament = useGet<Details>(path).data;
  const [changes, setChanges] = useState(0);
  const reload = () => setChanges((n) => n + 1);
  const soon = (game: string) => game === state.game && setTimeout(reload, RECORDING_MS);
  useFrames("clock", ({ game }) => soon(game));
  useFrames("gameEnd", ({ game, status }) => BY_ARBITER.includes(status) && soon(game));
  const all = useRulings(tournament?.nbRulings || changes ? tournament?.id : undefined, changes);
  const rulings = all.filter((ruling) => ruling.gameId === state.game);
  const [result] = rulings.flatMap((ruling) => (ruling.type === "correction" ? ruling.result : []));
  return { tournament, rulings, corrected: result ? outcome(result, state) : undefined, reload };
}

function outcome(result: string, { clock }: Snapshot): Outcome {
  const status = "unknownFinish";
  if (result === "0-0F") return { status: "aborted" };
  if (result.startsWith("1-0")) return { status, winner: "white" };
  const isBlacks = result.startsWith("0-1") || clock.blackInitial !== undefined;
  return { status, winner: isBlacks ? "black" : undefined };
}
