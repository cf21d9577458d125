import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useFrames, useGet, useThrottled } from "../net/hooks";
import { connection, send } from "../net/socket";
import type { Details, Outcome, Snapshot } from "../net/types";
import { type Ruling, useRulings } from "./Rulings";

/** A ruling reaches the game's log a moment before the tournament's. */
const RECORDING_MS = 600;
const RETRY_MS = 2000;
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
  const pushed = useRulingCount(state.status === "started" ? undefined : state.tournament);
  const count = useThrottled(pushed, 2000) ?? tournament?.nbRulings;
  const all = useRulings(count || changes ? tournament?.id : undefined, `${count} ${changes}`);
  const rulings = all.filter((ruling) => ruling.gameId === state.game);
  const [result] = rulings.flatMap((ruling) => (ruling.type === "correction" ? ruling.result : []));
  return { tournament, rulings, corrected: result ? outcome(result, state) : undefined, reload };
}

/** A finished game sends nothing more, so a correction is heard of only through its tournament. */
function useRulingCount(id: string | undefined): number | undefined {
  const [count, setCount] = useState<number>();
  const [tries, setTries] = useState(0);
  useFrames("tournament", (head) => head.tournament === id && setCount(head.nbRulings));
  useFrames("error", ({ tournament, request, code }) => {
    if (!id || tournament !== id || request !== "watch" || code !== "tryAgain") return;
    setTimeout(() => setTries((n) => n + 1), RETRY_MS);
  });
  useEffect(() => {
    if (id) send({ type: "watch", tournament: id });
  }, [id, tries, connection.value]);
  useLayoutEffect(() => () => void (id && send({ type: "unwatch", tournament: id })), [id]);
  return count;
}

function outcome(result: string, { clock }: Snapshot): Outcome {
  const status = "unknownFinish";
  if (result === "0-0F") return { status: "aborted" };
  if (result.startsWith("1-0")) return { status, winner: "white" };
  const isBlacks = result.startsWith("0-1") || clock.blackInitial !== undefined;
  return { status, winner: isBlacks ? "black" : undefined };
}
