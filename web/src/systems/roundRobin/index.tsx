import { Check } from "../../ui/Form";
import type { System } from "..";
import { inRounds } from "../rounds";
import { RoundsFields } from "../rounds/form/Fields";
import { presets, values } from "../rounds/form/presets";
import { t } from "../rounds/form/text";
import { Paragraphs, roundRobinRules } from "../rounds/Rules";

const TIE_BREAKS = ["DE", "WIN", "SB", "KS"];

export default {
  ...inRounds,
  Fields: (props) => (
    <>
      <Check name="doubleRoundRobin" label={t.double} disabled={props.started} />
      <RoundsFields {...props} codes={TIE_BREAKS} />
    </>
  ),
  Rules: () => <Paragraphs of={roundRobinRules} />,
  presets: presets({ tieBreaks: TIE_BREAKS.join(",") }, { doubleRoundRobin: true }),
  values: (details) => ({ ...values(details), doubleRoundRobin: details.doubleRoundRobin }),
} satisfies System;
