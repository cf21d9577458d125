import type { Bracket, Tie } from "../../net/contract";

export interface Placed {
  match: Tie;
  /** In rows from the top. */
  row: number;
  /** Where its winner goes, once that is drawn. */
  next?: Placed;
}

export interface Layout {
  rows: number;
  columns: { round: number; matches: Placed[] }[];
}

const THIRD_PLACE_DROP = 1.6;

/**
 * The rounds from `first` on. A match that no shown match feeds has a row to itself, and any other
 * lies between its feeders, so byes take no room. Rounds still to be drawn are spread evenly.
 */
export function layOut(bracket: Bracket, first: number): Layout {
  const rounds = bracket.rounds.slice(first - 1);
  const shown = new Map(rounds.flatMap(({ matches }) => matches.map((m) => [m.id, m] as const)));
  const feeders = (match: Tie) => match.sides.flatMap((s) => shown.get(s.source ?? "") ?? []);
  const rowOf = new Map<Tie, number>();
  let rows = 0;

  function place(match: Tie): number {
    const fed = feeders(match).map(place);
    const row = fed.length ? fed.reduce((a, b) => a + b) / fed.length : rows++;
    rowOf.set(match, row);
    return row;
  }

  const undrawn = rounds.findIndex(
    ({ matches }, index) => index > 0 && !matches.some((match) => feeders(match).length),
  );
  rounds.at(undrawn < 0 ? -1 : undrawn - 1)?.matches.forEach(place);
  rows = Math.max(rows, ...rounds.map(({ matches }) => matches.length));

  const placed = new Map<Tie, Placed>();
  const columns = rounds.map(({ round, matches }) => {
    const column = matches.map((match, index) => {
      const here = {
        match,
        row: rowOf.get(match) ?? ((index + 0.5) * rows) / matches.length - 0.5,
      };
      placed.set(match, here);
      for (const feeder of feeders(match)) (placed.get(feeder) as Placed).next = here;
      return here;
    });
    return { round, matches: column.sort((a, b) => a.row - b.row) };
  });

  const last = columns.at(-1)?.matches;
  if (bracket.thirdPlace && last?.[0]) {
    const row = last[0].row + THIRD_PLACE_DROP;
    last.push({ match: bracket.thirdPlace, row });
    rows = Math.max(rows, row + 1);
  }
  return { rows, columns };
}

/** The match that an arrow key leads to: along a round, or to the nearest in the next. */
export function neighbour({ columns }: Layout, id: string, key: string): Placed | undefined {
  const at = columns.findIndex(({ matches }) => matches.some(({ match }) => match.id === id));
  const column = columns[at]?.matches ?? [];
  const index = column.findIndex(({ match }) => match.id === id);
  const here = column[index];
  if (key === "ArrowUp") return column[index - 1];
  if (key === "ArrowDown") return column[index + 1];
  if (!here || (key !== "ArrowLeft" && key !== "ArrowRight")) return undefined;
  if (key === "ArrowRight" && here.next) return here.next;
  const distance = (other: Placed) => Math.abs(other.row - here.row);
  const beside = columns[at + (key === "ArrowRight" ? 1 : -1)]?.matches ?? [];
  return [...beside].sort((a, b) => distance(a) - distance(b))[0];
}
