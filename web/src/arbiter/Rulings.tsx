import "./fixtures.css";
import { dateTime } from "../i18n/format";
import type { Ruling } from "../net/contract";
import { useGet, useThrottled } from "../net/hooks";
import type { Head } from "../net/types";
import { DisqualifyButton } from "./DisqualifyButton";
import { notation, t } from "./text";

/** Newest first. A result copied from a wooden board is routine, and is left out. */
export function useRulings(tournament: string | undefined, version: unknown): Ruling[] {
  const path = tournament && `/api/tournament/${tournament}/rulings`;
  const all = useGet<{ rulings: Ruling[] }>(path, [version]).data?.rulings ?? [];
  return all.filter((ruling) => ruling.type !== "result" || ruling.reason).reverse();
}

export function Rulings({ head, isOrganiser }: { head: Head; isOrganiser?: boolean }) {
  const count = useThrottled(head.nbRulings, 2000);
  const rulings = useRulings(count ? head.id : undefined, count);
  if (rulings.length === 0) return null;
  const stands = (ruling: Ruling) =>
    ruling.type === "disqualification" &&
    rulings.find(({ name }) => name === ruling.name) === ruling;
  return (
    <section class="card stack record">
      <h2>{t.rulings}</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <ul class="list rulings" tabIndex={0} aria-label={t.rulings}>
        {rulings.map((ruling) => (
          <li key={`${ruling.at} ${ruling.type}`}>
            <RulingLine ruling={ruling} linked />
            {isOrganiser && stands(ruling) && (
              <DisqualifyButton name={ruling.name ?? ""} tournament={head.id} undo />
            )}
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

/** Each `type` has the fields that its case reads. */
function describe(ruling: Ruling): string {
  const { white = "", black = "", result = "", name = "", was } = ruling;
  switch (ruling.type) {
    case "result":
    case "correction": {
      const game = { white, black, result: notation(result) };
      return was ? t.corrected({ ...game, was: notation(`${was}`) }) : t.adjudged(game);
    }
    case "time":
      return (ruling.color === "white" ? t.timeToWhite : t.timeToBlack)({ n: ruling.seconds ?? 0 });
    case "removal":
      return t.removed({ name });
    case "disqualification":
      return t.disqualified({ name });
    case "reinstatement":
      return t.reinstated({ name });
    case "rating":
      return t.rerated({ name, rating: ruling.rating ?? t.none, was: was ?? t.none });
    case "counts":
      return ruling.counts ? t.counts : t.countsNot;
    case "rounds":
      return t.rounds({ n: ruling.nbRounds ?? 0, was: was ?? 0 });
    case "clear":
      return t.cleared({ white, black, was: notation(`${was}`) });
    case "unpair":
      return t.unpaired({ n: ruling.round ?? 0 });
    case "swap":
      return t.swapped({ n: ruling.round ?? 0, names: ruling.players?.join(" ↔ ") ?? "" });
    case "pairing":
      return t.pairedByHand({ n: ruling.round ?? 0 });
    default:
      return ruling.type;
  }
}
