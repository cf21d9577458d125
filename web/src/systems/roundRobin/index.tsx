import { texts } from "../../i18n/texts";
import { Check, Field } from "../../ui/Form";
import type { System } from "..";
import { inRounds } from "../rounds";
import { RoundsFields } from "../rounds/form/Fields";
import { presets, values } from "../rounds/form/presets";
import { Paragraphs, roundRobinRules } from "../rounds/Rules";
import { tieBreaks } from "../rounds/text";

const t = texts({
  annul: [
    "Annul the games of a player who leaves early",
    "Annuler les parties d’un joueur qui abandonne tôt",
  ],
  annulHint: [
    "FIDE’s rule: with fewer than half played, they count for nobody.",
    "Règle de la FIDE : à moins de la moitié jouée, elles ne comptent pour personne.",
  ],
  games: ["Games against each opponent", "Parties contre chaque adversaire"],
  gamesHint: [
    "1, or an even number: each start is played with both colours. Two entrants make a match.",
    "1, ou un nombre pair : chaque position se joue avec les deux couleurs. À deux, c’est un match.",
  ],
});

const BUCHHOLZ = /^(BH|FB|AOB)/;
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
      <RoundsFields
        {...props}
        codes={Object.keys(tieBreaks).filter((code) => !BUCHHOLZ.test(code))}
      />
      <Check name="annulLeavers" label={t.annul} hint={t.annulHint} />
    </>
  ),
  Rules: () => <Paragraphs of={roundRobinRules} />,
  presets: presets(
    { tieBreaks: TIE_BREAKS.join(","), gamesPerPairing: 1, annulLeavers: true },
    { gamesPerPairing: 2 },
  ),
  values: (details) => ({
    ...values(details),
    gamesPerPairing: details.gamesPerPairing,
    annulLeavers: details.annulLeavers,
  }),
} satisfies System;
