import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { isMe } from "../account/session";
import { number } from "../i18n/format";
import type { FoundPlayers, Row } from "../net/contract";
import { useLoad, useThrottled } from "../net/hooks";
import { get } from "../net/http";
import { Icon, IconButton } from "../ui/Icon";
import { PlayerName } from "../ui/PlayerName";
import { PlayerCard } from "./PlayerCard";
import { t } from "./text";
import { PAGE_SIZE, type Tournament } from "./useTournament";

export interface Column {
  heading: string;
  cell: (row: Row) => ComponentChildren;
  /** Such as `number` or `wide-only`. */
  class?: string;
}

interface Props {
  tournament: Tournament;
  /** Between the name and the points. */
  columns?: Column[];
  /** Beside the points. */
  badge?: (row: Row) => ComponentChildren;
  /** For a projector: no search and no pages. */
  still?: boolean;
}

export function Standings({ tournament, columns = [], badge, still }: Props) {
  const { head, standing } = tournament;
  const [term, setTerm] = useState("");
  const [opened, setOpened] = useState<string>();
  const found = useSearch(tournament, term.trim());
  const rows = found ?? standing?.players ?? [];
  const performance: Column = {
    heading: t.perf,
    class: "number soft wide-only",
    cell: (row) => row.performance,
  };
  const all = rows.some((row) => row.performance) ? [...columns, performance] : columns;
  return (
    <section class="card stack standings">
      <div class="spread">
        <h2>{t.standings}</h2>
        {!still && head.nbPlayers > 0 && (
          <input
            type="search"
            aria-label={t.search}
            placeholder={t.searchBriefly}
            maxLength={30}
            onInput={(event) => setTerm(event.currentTarget.value)}
          />
        )}
      </div>
      {rows.length === 0 ? (
        <p class="soft">{found ? t.nobodyFound : head.nbPlayers === 0 && t.nobodyYet}</p>
      ) : (
        <table aria-label={t.standings}>
          <thead>
            <tr>
              <th class="rank">
                <span class="sr-only">{t.rank}</span>
              </th>
              <th>{t.player}</th>
              {all.map((column) => (
                <th key={column.heading} class={column.class}>
                  {column.heading}
                </th>
              ))}
              <th class="number">{t.points}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.name} class={isMe(row.name) ? "mine" : undefined}>
                <td class="rank">{row.rank}</td>
                <th scope="row" class="who">
                  <Who row={row} open={() => setOpened(row.name)} isOver={head.isFinished} />
                </th>
                {all.map((column) => (
                  <td key={column.heading} class={column.class}>
                    {column.cell(row)}
                  </td>
                ))}
                <td class="number score">
                  {badge?.(row)} <b>{number(row.score)}</b>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {!still && !found && <Pages tournament={tournament} />}
      {opened && (
        <PlayerCard tournament={tournament} name={opened} onClose={() => setOpened(undefined)} />
      )}
    </section>
  );
}

function Who({ row, open, isOver }: { row: Row; open: () => void; isOver: boolean }) {
  return (
    <div class={row.away ? "soft" : undefined}>
      <button type="button" onClick={open}>
        <PlayerName player={row} />
      </button>
      {row.withdraw && !isOver && <Icon name="pause" label={t.paused} />}
      {row.gameId && (
        <a class="plain wide-only" href={`/game/${row.gameId}`}>
          <Icon name="eye" label={t.watch({ name: row.name })} />
        </a>
      )}
    </div>
  );
}

function useSearch({ head }: Tournament, typed: string): Row[] | undefined {
  const term = useThrottled(typed, 250);
  const results = useThrottled(head.nbGames - head.nbPlaying, 5000);
  const search = (id: string) =>
    get<FoundPlayers>(`/api/tournament/${id}/search?term=${encodeURIComponent(term)}`);
  const { data } = useLoad(term ? head.id : undefined, search, [term, results]);
  return typed ? data?.players : undefined;
}

function Pages({ tournament: { head, me, standing, turnTo } }: { tournament: Tournament }) {
  const [page, last] = [standing?.page ?? 1, Math.max(1, Math.ceil(head.nbPlayers / PAGE_SIZE))];
  if (last === 1 && page === 1) return null;
  const to = (wanted: number) => () => turnTo(Math.min(Math.max(wanted, 1), last));
  const range = {
    from: (page - 1) * PAGE_SIZE + 1,
    to: Math.min(page * PAGE_SIZE, head.nbPlayers),
  };
  return (
    <div class="pages">
      <IconButton name="first" label={t.firstPage} onClick={to(1)} />
      <IconButton name="previous" label={t.previousPage} onClick={to(page - 1)} />
      <span aria-live="polite">{t.range({ ...range, n: head.nbPlayers })}</span>
      <IconButton name="next" label={t.nextPage} onClick={to(page + 1)} />
      <IconButton name="last" label={t.lastPage} onClick={to(last)} />
      {me?.rank && (
        <IconButton name="target" label={t.myPage} onClick={to(Math.ceil(me.rank / PAGE_SIZE))} />
      )}
    </div>
  );
}
