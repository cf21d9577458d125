import { useId, useMemo, useState } from "preact/hooks";
import { account } from "../../account/session";
import type { Bracket } from "../../net/contract";
import { layOut, neighbour, type Placed } from "./layout";
import { has, isLive, MatchCard, type Players, spoken } from "./MatchCard";
import { roundName, t } from "./text";

interface Props {
  bracket: Bracket;
  players: Players;
  /** The round on the left. */
  first: number;
  /** Who holds the cup. That is not the final's winner if they have been removed since. */
  champion?: string;
  open?: (match: string) => void;
}

export function focusMatch(id: string) {
  const card = document.querySelector<HTMLElement>(`[data-match="${id}"]`);
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "nearest", inline: "center" });
}

/** A list of matches for each round. It is one tab stop, and the arrow keys move within it. */
export function Tree({ bracket, players, first, champion, open }: Props) {
  const layout = useMemo(() => layOut(bracket, first), [bracket, first]);
  const [focused, setFocused] = useState<string>();
  const hint = useId();
  const ids = layout.columns.flatMap(({ matches }) => matches.map(({ match }) => match.id));
  const stop = focused && ids.includes(focused) ? focused : ids[0];
  const followed = champion ?? account.value?.username;

  function move(event: KeyboardEvent, from: string) {
    const to = neighbour(layout, from, event.key);
    if (!to || event.altKey || event.metaKey) return;
    event.preventDefault();
    focusMatch(to.match.id);
  }

  function card({ match, row, next }: Placed) {
    const drop = next ? next.row - row : 0;
    const isFinal = match.id === `${bracket.rounds.length}.1`;
    return (
      <li key={match.id} style={{ "--row": row, "--span": Math.abs(drop) }}>
        {match.id === "third" && <p class="eyebrow caption">{t.thirdPlace}</p>}
        {next && (
          <span
            class={`link ${drop < 0 ? "up" : "down"} ${match.winner && match.winner === followed ? "lit" : ""}`}
          />
        )}
        <button
          type="button"
          class={`match ${isLive(match) ? "live" : ""} ${isFinal && has(match, champion) ? "crowned" : ""}`}
          data-match={match.id}
          aria-describedby={match.id === ids[0] ? hint : undefined}
          tabIndex={match.id === stop ? 0 : -1}
          onFocus={() => setFocused(match.id)}
          onKeyDown={(event) => move(event, match.id)}
          onClick={() => open?.(match.id)}
        >
          <span class="sr-only">{spoken(match, players)}</span>
          <span class="id" aria-hidden="true">
            {match.id !== "third" && match.id}
          </span>
          <MatchCard match={match} players={players} champion={isFinal ? champion : undefined} />
        </button>
      </li>
    );
  }

  return (
    <div class="tree" style={{ "--rows": layout.rows }}>
      <p id={hint} class="sr-only">
        {t.keys}
      </p>
      {layout.columns.map(({ round, matches }) => (
        <div key={round} class="round">
          <h3 class="eyebrow">{roundName(round, bracket.rounds.length)}</h3>
          <ol>{matches.map(card)}</ol>
        </div>
      ))}
    </div>
  );
}
