import { useState } from "preact/hooks";
import { isMe } from "../account/session";
import type { Snapshot } from "../net/types";
import { ResultDialog } from "./ResultDialog";
import { RulingLine } from "./Rulings";
import { t } from "./text";
import type { GameRecord } from "./useGameRecord";

/** On a game's page: what the arbiter did to it, what comes next, and the arbiter's own button. */
export function AtTheBoard({ state, record }: { state: Snapshot; record: GameRecord }) {
  const [isOpen, setOpen] = useState(false);
  const { tournament, me, rulings, reload } = record;
  if (!tournament) return null;
  const isOver = state.status !== "started";
  const hasPlayed = isOver && (isMe(state.white.name) || isMe(state.black.name));
  return (
    <>
      {hasPlayed && me?.entered && tournament.system !== "arena" && !tournament.isFinished && (
        <p class="soft">{me.withdraw ? t.noNextGame : t.nextGame}</p>
      )}
      <div role="status" class="board-rulings">
        {rulings.map((ruling) => (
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
            reload();
          }}
        />
      )}
    </>
  );
}
