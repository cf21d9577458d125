import { Reason } from "../../arbiter/Removal";
import { Check, Field, useEntered, type Values } from "../../ui/Form";
import type { System } from "..";
import { inRounds } from "../rounds";
import { RoundsFields } from "../rounds/form/Fields";
import { presets, values } from "../rounds/form/presets";
import { t } from "../rounds/form/text";
import { Paragraphs, swissRules } from "../rounds/Rules";
import { tieBreaks } from "../rounds/text";

const COUNT = { type: "number", max: 30, required: true } as const;

/** A change in the number of rounds goes on the arbiter's record. */
function RoundsReason({ was }: { was: Values[string] }) {
  return useEntered().nbRounds === was ? null : <Reason />;
}

export default {
  ...inRounds,
  Fields: (props) => (
    <>
      <div class="fields">
        <Field name="nbRounds" label={t.nbRounds} hint={t.nbRoundsHint} min={1} {...COUNT} />
        <Field name="maxByes" label={t.maxByes} min={0} {...COUNT} />
      </div>
      {props.started && <RoundsReason was={props.initial.nbRounds} />}
      <RoundsFields {...props} codes={Object.keys(tieBreaks)} />
      <details>
        <summary>{t.pairing}</summary>
        <div class="stack">
          <Check
            name="accelerated"
            label={t.accelerated}
            hint={t.acceleratedHint}
            disabled={props.started}
          />
          <Field name="forbiddenPairings" type="lines" label={t.forbidden} hint={t.forbiddenHint} />
        </div>
      </details>
    </>
  ),
  Rules: () => <Paragraphs of={swissRules} />,
  presets: presets({ nbRounds: 4, maxByes: 1, tieBreaks: "BH/C1,BH,SB,DE" }, { nbRounds: 7 }),
  values: (details) => ({
    ...values(details),
    nbRounds: details.nbRounds,
    maxByes: details.maxByes,
    accelerated: Boolean(details.accelerated),
    forbiddenPairings: details.forbiddenPairings ?? "",
  }),
} satisfies System;
