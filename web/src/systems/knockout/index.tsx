import "./knockout.css";
import "./print.css";
import { word } from "../../i18n/texts";
import type { Head } from "../../net/types";
import { type Column, Standings } from "../../tournament/Standings";
import type { Tournament } from "../../tournament/useTournament";
import { Check, Field, Select, type Values } from "../../ui/Form";
import type { System } from "..";
import { BracketCard, ProjectedBracket } from "./BracketCard";
import { CupEntry } from "./CupEntry";
import { CupPodium } from "./CupPodium";
import { Rules } from "./Rules";
import { draws, roundName, t } from "./text";

function Body({ tournament }: { tournament: Tournament }) {
  const { nbRounds, isFinished } = tournament.head;
  const seed: Column = { heading: t.seed, class: "number wide-only", cell: (row) => row.seed };
  const reached: Column = {
    heading: t.reached,
    class: "reached wide-only",
    cell: ({ round, eliminated }) => (
      <span class={eliminated ? "soft" : undefined}>
        {round && nbRounds && roundName(round, nbRounds)}
        {round && !eliminated && !isFinished && <span class="sr-only">, {t.stillIn}</span>}
      </span>
    ),
  };
  return <Standings tournament={tournament} columns={nbRounds ? [seed, reached] : []} />;
}

/** The last four rounds fit a screen. Until then, the standings show who is still in. */
function Projected({ tournament }: { tournament: Tournament }) {
  const { round, nbRounds } = tournament.head;
  if (round && nbRounds && nbRounds - round < 4) return <ProjectedBracket head={tournament.head} />;
  return <Standings tournament={tournament} still />;
}

function Fields({ started, initial }: { started: boolean; initial: Values }) {
  const fixed = { disabled: started };
  const names = { type: "lines", autocapitalize: "off", ...fixed } as const;
  return (
    <>
      <Select name="draw" label={t.draw} options={Object.entries(draws)} {...fixed} />
      <Field name="ladder" label={t.ladder} placeholder={t.replay} hint={t.ladderHint} {...fixed} />
      <div class="fields">
        <Check name="thirdPlace" label={t.withThirdPlace} {...fixed} />
        <Check name="overTheBoard" label={t.overTheBoard} hint={t.overTheBoardHint} {...fixed} />
      </div>
      <details open={Boolean(initial.prequalified || initial.byes)}>
        <summary>{t.exemptions}</summary>
        <div class="fields">
          <Field
            name="prequalified"
            label={t.prequalifiedField}
            hint={t.prequalifiedHint}
            {...names}
          />
          <Field name="byes" label={t.byesField} hint={t.byesHint} {...names} />
        </div>
      </details>
    </>
  );
}

function facts({ draw, ladder, overTheBoard }: Head): string[] {
  return [
    word(draws, draw) ?? "",
    ladder ? t.matches({ ladder: ladder.replaceAll(",", ", ").replaceAll("x", "×") }) : "",
    overTheBoard ? t.overTheBoard : "",
  ];
}

export default {
  Wide: BracketCard,
  Body,
  Entry: CupEntry,
  Podium: CupPodium,
  Projected,
  Fields,
  Rules,
  facts,
  hasHall: true,
  hasLadder: true,
  presets: [
    { label: () => t.blitz, values: { clockTime: 5, clockIncrement: 3 } },
    {
      label: () => t.rapid,
      values: { clockTime: 10, clockIncrement: 5, draw: "seed", ladder: "2x10+5,2x3+2,5/4+3" },
    },
    { label: () => t.armageddon, values: { armageddon: true, clockTime: 5, clockIncrement: 3 } },
    {
      label: () => t.hall,
      values: { clockTime: 15, clockIncrement: 10, overTheBoard: true },
    },
  ],
  values: ({ draw, ladder, thirdPlace, overTheBoard, prequalified, byes }) => ({
    draw,
    ladder,
    thirdPlace,
    overTheBoard,
    prequalified: prequalified?.join("\n"),
    byes: byes?.join("\n"),
  }),
} satisfies System;
