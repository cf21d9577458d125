import { useEffect, useRef } from "preact/hooks";
import { signed } from "../i18n/format";
import { word } from "../i18n/texts";
import type { Color, PlayerPage } from "../net/contract";
import { useGet } from "../net/hooks";
import type { Outcome, Snapshot, Worth } from "../net/types";
import { usesKeyboard } from "../shell/preferences";
import { site } from "../site/site";
import type { LiveGame } from "./LiveGame";
import { Rematch } from "./Rematch";
import { gamesInPlay } from "./seating";
import { howItEnded, reasons, t } from "./text";

export function verdict({ status, winner }: Outcome, mine: Color | undefined): string {
  if (!winner) return status === "aborted" ? t.noResult : t.drawn;
  return mine ? (winner === mine ? t.youWon : t.youLost) : t[winner];
}

interface Props {
  game: LiveGame;
  state: Snapshot;
  mine?: Color;
  /** The arbiter's result, in place of the game's own. */
  corrected?: Outcome;
}

export function Result({ game, state, mine, corrected }: Props) {
  const outcome = corrected ?? state;
  const { tournament } = state;
  // The frames that tell this are gone for a player who was away when the game ended.
  const path = mine && tournament && `/api/tournament/${tournament}/player/${state[mine].name}`;
  const pairings = useGet<PlayerPage>(path, [corrected?.status, corrected?.winner]).data?.pairings;
  const stored = pairings?.find(({ id }) => id === game.id);
  const worth: Worth = { ...stored, ...game.worth.value, ...(corrected && stored) };
  const back = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    if (mine && usesKeyboard) back.current?.focus({ preventScroll: true });
  }, []);
  return (
    <div class="result stack">
      <div class="verdict">
        <h2>{verdict(outcome, mine)}</h2>
        <p class="soft">{howItEnded(outcome)}</p>
      </div>
      <div role="status">
        {worth.counted === false && <p>{t.notCounted}</p>}
        {worth.counted && worth.points !== undefined && (
          <p class="won">
            <b>{t.points({ n: worth.points })}</b> {word(reasons, worth.reason) ?? worth.text}
          </p>
        )}
        {worth.ratingDiff !== undefined && (
          <p class={worth.ratingDiff < 0 ? "bad" : "good"}>
            {t.rating({ change: signed(worth.ratingDiff) })}
          </p>
        )}
      </div>
      <div class="actions">
        {mine && !tournament && site.value.may.challenge && <Rematch game={game.id} />}
        <a
          ref={back}
          class={`button ${mine && tournament ? "primary" : ""}`}
          href={tournament ? `/tournament/${tournament}` : "/"}
        >
          {tournament ? t.back : t.home}
        </a>
        {state.moves.length > 0 && gamesInPlay.value.length === 0 && (
          <a class="button" href={`/game/${game.id}/analysis`}>
            {t.analyse}
          </a>
        )}
      </div>
    </div>
  );
}
