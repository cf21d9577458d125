import "./ratings.css";
import { useState } from "preact/hooks";
import { account } from "../account/session";
import { dateTime, day, signed, speeds } from "../i18n/format";
import type { FullProfile, LedgerEntry, RatingHistory, RatingLedger } from "../net/contract";
import { useGet } from "../net/hooks";
import { post } from "../net/http";
import { Dialog } from "../ui/Dialog";
import { Field, Form, Select, type Values } from "../ui/Form";
import { causes, t } from "./text";

const AT_ONCE = 40;
const SCORES: Record<number, string> = { 0: "0–1", 0.5: "½–½", 1: "1–0" };

type Point = [ms: number, rating: number];

/** One rating's graph and ledger. It opens on the speed that the player plays most. */
export function History({ user, reload }: { user: FullProfile; reload: () => void }) {
  const games = (speed: string) => user.perfs[speed]?.games ?? 0;
  const [speed, setSpeed] = useState(
    Object.keys(speeds).reduce((best, each) => (games(each) > games(best) ? each : best), "rapid"),
  );
  const [isAdjusting, setAdjusting] = useState(false);
  const path = `/api/user/${user.id}/rating/${speed}`;
  const { data } = useGet<RatingLedger>(`${path}?nb=${AT_ONCE}`, [user]);
  // A short history is drawn change by change, and a long one day by day.
  const days = useGet<RatingHistory[]>(
    data?.next ? `/api/user/${user.id}/rating-history` : undefined,
  );
  const daily = days.data?.find(({ name }) => name.toLowerCase() === speed.toLowerCase())?.points;
  const points: Point[] =
    daily && daily.length >= AT_ONCE / 4
      ? daily.map(([year = 0, month, date, rating = 0]) => [
          +new Date(year, month ?? 0, date),
          rating,
        ])
      : (data?.entries.map(({ at, rating }): Point => [at, rating]).reverse() ?? []);
  async function adjust(values: Values) {
    await post(path, values);
    setAdjusting(false);
    reload();
  }
  return (
    <section class="card stack">
      <div class="spread">
        <h2>{t.history}</h2>
        {account.value?.admin && (
          <button type="button" onClick={() => setAdjusting(true)}>
            {t.adjust}
          </button>
        )}
      </div>
      <Form initial={{ speed }} submit={() => {}}>
        <Select name="speed" label={t.speed} options={Object.entries(speeds)} onChange={setSpeed} />
      </Form>
      <Graph points={points} />
      <details>
        <summary>{t.entries}</summary>
        {data && <Entries key={path} path={path} page={data} />}
      </details>
      {isAdjusting && (
        <Dialog title={t.adjust} onClose={() => setAdjusting(false)}>
          <Form initial={{ rating: user.perfs[speed]?.rating }} submit={adjust}>
            <Field name="rating" type="number" label={t.newRating} min={400} max={4000} required />
            <Field name="reason" label={t.reason} maxLength={500} required />
            <button type="submit" class="primary">
              {t.adjust}
            </button>
          </Form>
        </Dialog>
      )}
    </section>
  );
}

function Graph({ points }: { points: Point[] }) {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || first === last) return null;
  const ratings = points.map(([, rating]) => rating);
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  return (
    <figure class="rating-graph">
      <div class="scale" aria-hidden="true">
        <span>{high}</span>
        <span>{low}</span>
      </div>
      <svg
        role="img"
        aria-label={t.graph({ from: first[1], to: last[1] })}
        viewBox={`0 0 ${points.length - 1} ${high - low || 1}`}
        preserveAspectRatio="none"
      >
        <polyline points={ratings.map((rating, at) => `${at},${high - rating}`).join(" ")} />
      </svg>
      <figcaption class="spread">
        <span>{day(first[0])}</span>
        <span>{day(last[0])}</span>
      </figcaption>
    </figure>
  );
}

function Entries({ path, page }: { path: string; page: RatingLedger }) {
  const [wantsMore, setWantsMore] = useState(false);
  const older = useGet<RatingLedger>(
    wantsMore && page.next ? `${path}?nb=${AT_ONCE}&before=${page.next}` : undefined,
  );
  return (
    <>
      <ul class="list">
        {page.entries.map((entry, at) => (
          <Line key={at} entry={entry} />
        ))}
      </ul>
      {older.data && <Entries path={path} page={older.data} />}
      {page.next && !wantsMore && (
        <button type="button" onClick={() => setWantsMore(true)}>
          {t.older}
        </button>
      )}
    </>
  );
}

function Line({ entry }: { entry: LedgerEntry }) {
  const { cause, change, game, tournament, opponent, score, by } = entry;
  const href = game ? `/game/${game}` : tournament && `/tournament/${tournament.id}`;
  const details = [
    dateTime(entry.at),
    tournament?.fullName,
    by && t.by({ name: by }),
    entry.reason,
  ];
  return (
    <li>
      <a class="plain spread" href={href}>
        <span class="two-lines">
          <span>
            {causes[cause]} {score !== undefined && SCORES[score]}{" "}
            {opponent && t.against({ name: opponent })}
          </span>
          <small>{details.filter(Boolean).join(" · ")}</small>
        </span>
        <span class="number">
          {cause !== "opening" && <span class={change < 0 ? "bad" : "good"}>{signed(change)}</span>}{" "}
          <b>{entry.rating}</b>
        </span>
      </a>
    </li>
  );
}
