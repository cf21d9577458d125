import { texts } from "../../i18n/texts";
import { Field } from "../../ui/Form";
import type { System } from "..";
import { inRounds } from "../rounds";
import { RoundsFields } from "../rounds/form/Fields";
import { presets, values } from "../rounds/form/presets";
import { Paragraphs, roundRobinRules } from "../rounds/Rules";

const t = texts({
  games: ["Games against each opponent", "Parties contre chaque adversaire"],
  gamesHint: [
    "1, or an even number: each start is played with both colours. Two entrants make a match.",
    "1, ou un nombre pair : chaque position se joue avec les deux couleurs. À deux, c’est un match.",
  ],
});

const TIE_BREAKS = ["DE", "WIN", "SB", "KS"];

export default {
  ...inRounds,
  Fields: (props) => (
    <>
      <Field
        name="gamesPerPairing"
        type="number"
        label={t.games}
        hint={t.gamesHint}
        min={1}
        max={1000}
        disabled={props.started}
        required
      />
      <RoundsFields {...props} codes={TIE_BREAKS} />
    </>
  ),
  Rules: () => <Paragraphs of={roundRobinRules} />,
  presets: presets({ tieBreaks: TIE_BREAKS.join(","), gamesPerPairing: 1 }, { gamesPerPairing: 2 }),
  values: (details) => ({ ...values(details), gamesPerPairing: details.gamesPerPairing }),
} satisfies System;
