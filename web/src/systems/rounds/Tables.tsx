/** The standings and the crosstable: the same lines, with tie-breaks or with results. */

import type { ComponentChildren } from "preact";
import { isMe } from "../../account/session";
import { fullName } from "../../arbiter/fixture";
import { number } from "../../i18n/format";
import { word } from "../../i18n/texts";
import type { Crosstable, CrosstableCell, CrosstableLine } from "../../net/contract";
import type { Head } from "../../net/types";
import { t as shared } from "../../tournament/text";
import { Name } from "./Name";
import { halves } from "./notation";
import { byes, t, tieBreaks, views } from "./text";

const MOST_MARKS = 4;

interface Props {
  head: Head;
  table: Crosstable;
}

interface Column {
  heading: ComponentChildren;
  class: string;
  cell: (line: CrosstableLine) => ComponentChildren;
}

const points: Column = {
  heading: <Abbreviation of={() => [t.pts, t.points]} />,
  class: "number total",
  cell: (line) => halves(line.score),
};

function Abbreviation({ of }: { of: () => (string | undefined)[] }) {
  const [short, long] = of();
  return <abbr title={long}>{short}</abbr>;
}

export function Standings({ head, table, playedOff }: Props & { playedOff?: boolean }) {
  const codes = table.tieBreaksAfterRound ? table.tieBreaks : [];
  const columns = codes.map((code, index): Column => {
    const heading = <Abbreviation of={() => [code, word(tieBreaks, code)]} />;
    return { heading, class: "number soft", cell: (line) => number(line.tieBreaks[index] ?? 0) };
  });
  const key = codes.map((code) => `${code}\u00a0=\u00a0${word(tieBreaks, code)}`).join(", ");
  return (
    <>
      <h2>{views.standings}</h2>
      <Lines
        label={views.standings}
        lines={table.players.filter((line) => line.rank)}
        columns={head.round ? [points, ...columns] : []}
      />
      {key && (
        <small>
          {t.tieBreaksAfter({ n: table.tieBreaksAfterRound })} {key}.{" "}
          {playedOff && t.firstByPlayoff} {table.players.some((line) => line.lot) && t.lotKey}
        </small>
      )}
    </>
  );
}

export function Results({ head, table }: Props) {
  const isGrid = head.system === "roundRobin";
  const lines = table.players;
  const labels = labelsOf(lines);
  const byRound = Array.from({ length: head.round ?? 0 }, (_, index): Column => {
    const n = index + 1;
    return {
      heading: <Abbreviation of={() => [t.roundShort({ n }), t.round({ n })]} />,
      class: "cell",
      cell: ({ rounds }) =>
        rounds[index] && <Mark cell={rounds[index]} lines={lines} labels={labels} />,
    };
  });
  const byOpponent = lines.map(
    (opponent): Column => ({
      heading: <Abbreviation of={() => [labels.get(opponent.name) ?? "–", fullName(opponent)]} />,
      class: "cell square",
      cell: (line) => {
        if (line === opponent) return <span class="self" />;
        const games = line.rounds.filter((cell) => cell.opponent === opponent.name);
        // A long match has no room for a mark a game.
        if ((head.gamesPerPairing ?? 1) > MOST_MARKS)
          return <b>{halves(games.reduce((sum, { points = 0 }) => sum + points, 0))}</b>;
        return games.map((cell) => <Mark key={cell.slot} cell={cell} lines={lines} />);
      },
    }),
  );
  const columns = isGrid ? byOpponent : byRound;
  return (
    <>
      <h2>{views.crosstable}</h2>
      <Lines
        label={views.crosstable}
        lines={lines}
        columns={[...columns, points]}
        labels={labels}
      />
      <small>{isGrid ? t.gridKey : t.crossKey}</small>
    </>
  );
}

type Labels = Map<string, string>;

/** A cell points to its opponent by rank, so those who share one are told apart: 2a, 2b. */
function labelsOf(lines: CrosstableLine[]): Labels {
  const labels: Labels = new Map();
  for (const rank of new Set(lines.flatMap((line) => line.rank ?? []))) {
    const level = lines.filter((line) => line.rank === rank);
    for (const [index, { name }] of level.entries()) {
      const letter = index < 26 ? String.fromCharCode(97 + index) : `.${index + 1}`;
      labels.set(name, `${rank}${level.length > 1 ? letter : ""}`);
    }
  }
  return labels;
}

export function mark({ points, forfeit }: CrosstableCell): string {
  if (points === undefined) return "·";
  return forfeit ? (points ? "+" : "−") : halves(points);
}

/** What a player did in a round, in words. */
export function story(
  { bye, color, opponent = "", forfeit }: CrosstableCell,
  lines: CrosstableLine[],
): string {
  if (bye) return word(byes, bye) ?? bye;
  const name = fullName(lines.find((line) => line.name === opponent) ?? { name: opponent });
  const game = (color === "white" ? t.whiteAgainst : t.blackAgainst)({ name });
  return forfeit ? `${game}, ${t.forfeit}` : game;
}

function Mark({
  cell,
  lines,
  labels,
}: {
  cell: CrosstableCell;
  lines: CrosstableLine[];
  labels?: Labels;
}) {
  const words = story(cell, lines);
  const letter = cell.color === "white" ? t.whiteLetter : t.blackLetter;
  const Tag = cell.gameId ? "a" : "span";
  const tone = cell.bye ? "soft" : cell.points === 1 ? "good" : cell.points === 0 ? "bad" : "";
  return (
    <Tag class="mark plain" title={words} href={cell.gameId && `/game/${cell.gameId}`}>
      <b class={tone}>{mark(cell)}</b>
      {labels && (
        <small aria-hidden="true">
          {cell.bye ? "–" : letter + (labels.get(cell.opponent ?? "") ?? "")}
        </small>
      )}
      <span class="sr-only">, {words}</span>
    </Tag>
  );
}

interface LinesProps {
  label: string;
  lines: CrosstableLine[];
  columns: Column[];
  labels?: Labels;
}

function Lines({ label, lines, columns, labels }: LinesProps) {
  if (lines.length === 0) return <p class="soft">{t.nobody}</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="scrolling" tabIndex={0} aria-label={label}>
      <table class={`lines ${columns.length > 12 ? "broad" : ""}`} aria-label={label}>
        <thead>
          <tr>
            <th class="no">
              <span class="sr-only">{t.rank}</span>
            </th>
            <th class="named">{t.player}</th>
            <th class="number wide-only">{t.rating}</th>
            {columns.map((column, index) => (
              <th key={index} class={column.class}>
                {column.heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {lines.map((line) => (
            <tr key={line.name} class={isMe(line.name) ? "mine" : undefined}>
              <td class="no">{labels?.get(line.name) ?? line.rank}</td>
              <th scope="row" class="named">
                <Name person={line} /> <Status line={line} />
              </th>
              <td class="number soft wide-only">{line.pairingRating ?? "–"}</td>
              {columns.map((column, index) => (
                <td key={index} class={column.class}>
                  {column.cell(line)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function Status({ line }: { line: CrosstableLine }) {
  const absence = line.annulled
    ? t.annulled
    : line.removed
      ? t.removed
      : line.withdraw && t.withdrawn;
  const status = [absence, line.lot && shared.lot({ n: line.lot })].filter(Boolean).join(" · ");
  return status ? <small>{status}</small> : null;
}
