import "./arena.css";
import { account } from "../../account/session";
import type { Row } from "../../net/contract";
import { t as starts } from "../../starts/text";
import { type Column, Standings } from "../../tournament/Standings";
import type { Tournament } from "../../tournament/useTournament";
import { Check, Field, Select, useEntered } from "../../ui/Form";
import { lazy } from "../../ui/Lazy";
import type { System } from "..";
import { Chart } from "./Chart";
import { Rules } from "./Rules";
import { Flame, Sheet } from "./Sheet";
import { t } from "./text";

const Recap = lazy(() => import("./Recap"));

const flame = (row: Row) => <Flame row={row} />;

function Body({ tournament, columns = [] }: { tournament: Tournament; columns?: Column[] }) {
  const { head } = tournament;
  const sheet: Column = { heading: t.games, class: "sheet", cell: (row) => <Sheet row={row} /> };
  return (
    <>
      {head.isFinished && tournament.me?.entered && account.value && (
        <Recap head={head} name={account.value.username} />
      )}
      <Standings
        tournament={tournament}
        columns={[...columns, sheet]}
        badge={head.isFinished ? undefined : flame}
      />
      {head.nbGames > head.nbPlaying && <Chart head={head} />}
    </>
  );
}

function Fields({ started }: { started: boolean }) {
  const { armageddon, clockTime, clockIncrement, handicap } = useEntered();
  const allowsBerserk = !armageddon && !handicap && Number(clockIncrement) <= 2 * Number(clockTime);
  return (
    <>
      <div class="fields">
        <Field name="minutes" type="number" label={t.minutes} min={0.1} step="any" required />
        <Select
          name="pairBy"
          label={t.pairBy}
          options={[
            ["rating", t.byRating],
            ["rank", t.byRank],
          ]}
        />
      </div>
      <div class="fields">
        {allowsBerserk && <Check name="berserkable" label={t.berserkable} disabled={started} />}
        <Check name="streakable" label={t.streakable} disabled={started} />
      </div>
      {!armageddon && (
        <Check name="handicap" label={starts.handicap} hint={t.handicapHint} disabled={started} />
      )}
    </>
  );
}

const usual = { berserkable: true, streakable: true };

export default {
  Body,
  Projected: ({ tournament }) => <Standings tournament={tournament} badge={flame} still />,
  Fields,
  Rules,
  facts: (head) => [
    t.length({ n: head.minutes ?? 0 }),
    ...(head.berserkable || head.armageddon ? [] : [t.noBerserk]),
    ...(head.streakable ? [] : [t.noStreaks]),
  ],
  presets: [
    { label: () => t.blitz, values: { ...usual, clockTime: 3, clockIncrement: 2, minutes: 60 } },
    { label: () => t.bullet, values: { ...usual, clockTime: 1, clockIncrement: 0, minutes: 30 } },
    { label: () => t.rapid, values: { ...usual, clockTime: 10, clockIncrement: 5, minutes: 120 } },
    {
      label: () => t.armageddon,
      values: { ...usual, armageddon: true, clockTime: 5, clockIncrement: 3, minutes: 90 },
    },
  ],
  values: ({ minutes, berserkable, streakable, pairBy, handicap }) => ({
    handicap,
    minutes,
    berserkable,
    streakable,
    pairBy,
  }),
} satisfies System;
