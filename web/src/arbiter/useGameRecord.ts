import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Ruling, TournamentPage } from "../net/contract";
import { useFrames, useGet, useThrottled } from "../net/hooks";
import { connection, send } from "../net/socket";
import type { Head, Me, Outcome, Snapshot } from "../net/types";
import { useRulings } from "./Rulings";

/** A ruling reaches the game's log a moment before the tournament's. */
const RECORDING_MS = 600;
const RETRY_MS = 2000;
const BY_ARBITER = ["unknownFinish", "aborted"];

export interface GameRecord {
  tournament?: TournamentPage;
  /** Where the reader stands in it. */
  me?: Me;
  /** About this game, newest first. */
  rulings: Ruling[];
  /** What stands in place of the game's own ending. Its log never learns of a correction. */
  corrected?: Outcome;
  reload: () => void;
}

/** What a game's tournament holds about it. */
export function useGameRecord(state: Snapshot): GameRecord {
  const path = state.tournament && `/api/tournament/${state.tournament}`;
  const details = useGet<TournamentPage>(path).data;
  const { head, me } = usePushed(state.tournament);
  const tournament = details && { ...details, ...head };
  const [changes, setChanges] = useState(0);
  const reload = () => setChanges((n) => n + 1);
  const soon = (game: string) => game === state.game && setTimeout(reload, RECORDING_MS);
  useFrames("clock", ({ game }) => soon(game));
  useFrames("gameEnd", ({ game, status }) => BY_ARBITER.includes(status) && soon(game));
  const count = useThrottled(head?.nbRulings, 2000) ?? tournament?.nbRulings;
  const all = useRulings(count || changes ? tournament?.id : undefined, `${count} ${changes}`);
  const rulings = all.filter((ruling) => ruling.gameId === state.game);
  const [result] = rulings.flatMap((ruling) => (ruling.type === "correction" ? ruling.result : []));
  return {
    tournament,
    me,
    rulings,
    corrected: result ? outcome(result, state) : undefined,
    reload,
  };
}

/** A correction, an early end and a withdrawal are heard of only through the tournament. */
function usePushed(id: string | undefined): { head?: Head; me?: Me } {
  const [head, setHead] = useState<Head>();
  const [me, setMe] = useState<Me>();
  const [tries, setTries] = useState(0);
  useFrames("tournament", (frame) => frame.tournament === id && setHead(frame));
  useFrames("me", (frame) => frame.tournament === id && setMe(frame));
  useFrames("error", ({ tournament, request, code }) => {
    if (!id || tournament !== id) return;
    if (code === "noSuchTournament") setMe({ entered: false });
    if (request === "watch" && code === "tryAgain")
      setTimeout(() => setTries((n) => n + 1), RETRY_MS);
  });
  useEffect(() => {
    if (id) send({ type: "watch", tournament: id, size: 1 });
  }, [id, tries, connection.value]);
  useLayoutEffect(() => () => void (id && send({ type: "unwatch", tournament: id })), [id]);
  return { head, me };
}

function outcome(result: string, { clock }: Snapshot): Outcome {
  const status = "unknownFinish";
  if (result === "0-0F") return { status: "aborted" };
  if (result.startsWith("1-0")) return { status, winner: "white" };
  const isBlacks = result.startsWith("0-1") || clock.blackInitial !== undefined;
  return { status, winner: isBlacks ? "black" : undefined };
}
