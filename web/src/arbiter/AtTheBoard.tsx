import { useState } from "preact/hooks";
import { isMe } from "../account/session";
import { useFrames } from "../net/hooks";
import type { Details, Snapshot } from "../net/types";
import { ResultDialog } from "./ResultDialog";
import { RulingLine, useRulings } from "./Rulings";
import { t } from "./text";

/** A ruling reaches the game's log a moment before the tournament's. */
const RECORDING_MS = 600;
const BY_ARBITER = ["unknownFinish", "aborted"];

/** On a game's page: what the arbiter did to it, what comes next, and the arbiter's own button. */
export function AtTheBoard({ state, tournament }: { state: Snapshot; tournament: Details }) {
  const [isOpen, setOpen] = useState(false);
  const [changes, setChanges] = useState(0);
  const changed = () => setChanges((n) => n + 1);
  const soon = (game: string) => game === state.game && setTimeout(changed, RECORDING_MS);
  useFrames("clock", ({ game }) => soon(game));
  useFrames("gameEnd", ({ game, status }) => BY_ARBITER.includes(status) && soon(game));
  const rulings = useRulings(tournament.nbRulings || changes ? tournament.id : undefined, changes);
  const isOver = state.status !== "started";
  const hasPlayed = isOver && (isMe(state.white.name) || isMe(state.black.name));
  return (
    <>
      {hasPlayed && tournament.system !== "arena" && !tournament.isFinished && (
        <p class="soft">{t.nextGame}</p>
      )}
      <div role="status" class="board-rulings">
        {rulings
          .filter((ruling) => ruling.gameId === state.game)
          .map((ruling) => (
            <div key={ruling.at} class="note">
              <RulingLine ruling={ruling} />
            </div>
          ))}
      </div>
      {tournament.organiser && (
        <button type="button" onClick={() => setOpen(true)}>
          {t.arbiter}
        </button>
      )}
      {isOpen && (
        <ResultDialog
          tournament={tournament.id}
          fixture={{
            white: state.white,
            black: state.black,
            gameId: state.game,
            status: isOver ? "over" : "playing",
          }}
          onClose={() => {
            setOpen(false);
            changed();
          }}
        />
      )}
    </>
  );
}
