import "./fixtures.css";
import { dateTime } from "../i18n/format";
import { useGet, useThrottled } from "../net/hooks";
import type { Color, Head } from "../net/types";
import { notation, t } from "./text";

declare module "../net/types" {
  interface Head {
    nbRulings: number;
  }
}

export type Ruling = { by: string; reason: string; at: number; gameId?: string } & (
  | { type: "result" | "correction"; white: string; black: string; result: string; was?: string }
  | { type: "time"; color: Color; seconds: number }
  | { type: "removal"; name: string }
  | { type: "rating"; name: string; rating?: number; was?: number }
  | { type: "pairing"; round: number }
  | { type: "counts"; counts: boolean }
  | { type: "rounds"; nbRounds: number; was: number }
);

/** Newest first. A result copied from a wooden board is routine, and is left out. */
export function useRulings(tournament: string | undefined, version: unknown): Ruling[] {
  const path = tournament && `/api/tournament/${tournament}/rulings`;
  const all = useGet<{ rulings: Ruling[] }>(path, [version]).data?.rulings ?? [];
  return all.filter((ruling) => ruling.type !== "result" || ruling.reason).reverse();
}

export function Rulings({ head }: { head: Head }) {
  const count = useThrottled(head.nbRulings, 2000);
  const rulings = useRulings(count ? head.id : undefined, count);
  if (rulings.length === 0) return null;
  return (
    <section class="card stack record">
      <h2>{t.rulings}</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <ul class="list rulings" tabIndex={0} aria-label={t.rulings}>
        {rulings.map((ruling) => (
          <li key={`${ruling.at} ${ruling.type}`}>
            <RulingLine ruling={ruling} linked />
          </li>
        ))}
      </ul>
    </section>
  );
}

export function RulingLine({ ruling, linked }: { ruling: Ruling; linked?: boolean }) {
  const what = describe(ruling);
  return (
    <p class="ruling">
      <b>{linked && ruling.gameId ? <a href={`/game/${ruling.gameId}`}>{what}</a> : what}</b>
      {ruling.reason && <q>{ruling.reason}</q>}
      <small>
        {ruling.by} · {dateTime(ruling.at)}
      </small>
    </p>
  );
}

function describe(ruling: Ruling): string {
  switch (ruling.type) {
    case "result":
    case "correction": {
      const game = { white: ruling.white, black: ruling.black, result: notation(ruling.result) };
      return ruling.was ? t.corrected({ ...game, was: notation(ruling.was) }) : t.adjudged(game);
    }
    case "time":
      return (ruling.color === "white" ? t.timeToWhite : t.timeToBlack)({ n: ruling.seconds });
    case "removal":
      return t.removed({ name: ruling.name });
    case "rating":
      return t.rerated({
        name: ruling.name,
        rating: ruling.rating ?? t.none,
        was: ruling.was ?? t.none,
      });
    case "counts":
      return ruling.counts ? t.counts : t.countsNot;
    case "rounds":
      return t.rounds({ n: ruling.nbRounds, was: ruling.was });
    case "pairing":
      return t.pairedByHand({ n: ruling.round });
  }
}
