/** The settings that a Swiss and a round robin share. A list is sent in one hidden field. */
import { useState } from "preact/hooks";
import { isTrusted } from "../../../account/session";
import { word } from "../../../i18n/texts";
import { isUnratable } from "../../../starts/Fields";
import { Check, Field, useEntered, type Values } from "../../../ui/Form";
import { tieBreaks } from "../text";
import { Bands } from "./Bands";
import { t } from "./text";

interface Props {
  started: boolean;
  initial: Values;
  /** The tie-breaks that make sense in this system. */
  codes: string[];
}

const AMOUNT = { type: "number", min: 0, max: 1_000_000, step: 0.01 } as const;
const LADDER = { maxLength: 300, required: true } as const;
const USUAL_BREAK_S = 300;

export function RoundsFields({ started, initial, codes }: Props) {
  const { overTheBoard, armageddon, rated, ...entered } = useEntered();
  const isRated = rated && (isTrusted() || !overTheBoard) && !armageddon && !isUnratable(entered);
  const [pace, setPace] = useState(String(initial.roundInterval));
  const [hasPlayoff, setPlayoff] = useState(Boolean(initial.playoff));
  return (
    <>
      <Pace pace={pace} setPace={setPace} />
      {overTheBoard && pace === "manual" && !started && <small>{t.firstRoundWaits}</small>}
      <Check
        name="overTheBoard"
        label={t.overTheBoard}
        hint={t.overTheBoardHint}
        disabled={started}
        onChange={(isInHall) => isInHall && setPace("manual")}
      />
      <Check name="conditions.membersOnly" label={t.membersOnly} hint={t.membersOnlyHint} />
      <details open={Boolean(initial.trophy)}>
        <summary>{t.money}</summary>
        <div class="stack">
          <div class="fields level">
            <Field name="entryFee" label={t.entryFee} {...AMOUNT} required />
            {isRated && <Field name="ratingPrize" label={t.ratingPrize} {...AMOUNT} required />}
            <Field name="currency" label={t.currency} maxLength={8} />
          </div>
          <Places initial={String(initial.prizes ?? "")} />
          <Bands initial={String(initial.bandPrizes ?? "")} />
          <Check name="sharePrizes" label={t.share} hint={t.shareHint} />
          <Field name="trophy" label={t.trophy} hint={t.trophyHint} maxLength={80} />
        </div>
      </details>
      <details>
        <summary>{t.ties}</summary>
        <div class="stack">
          <TieBreaks initial={String(initial.tieBreaks)} codes={codes} disabled={started} />
          <Check name="playoff" label={t.playoff} onChange={setPlayoff} />
          {hasPlayoff && (
            <>
              <Field name="playoffTwo" label={t.two} hint={t.ladderHint} {...LADDER} />
              <Field name="playoffThree" label={t.three} {...LADDER} />
              <Field name="playoffFour" label={t.four} {...LADDER} />
            </>
          )}
        </div>
      </details>
    </>
  );
}

/** `pace` is `manual`, or seconds. */
function Pace({ pace, setPace }: { pace: string; setPace: (pace: string) => void }) {
  const isManual = pace === "manual";
  return (
    <div class="fields">
      <input type="hidden" name="roundInterval" value={pace} />
      <label class="field">
        <span>{t.pace}</span>
        <select
          value={isManual ? "manual" : USUAL_BREAK_S}
          onChange={(event) => setPace(event.currentTarget.value)}
        >
          <option value="manual">{t.manual}</option>
          <option value={USUAL_BREAK_S}>{t.timer}</option>
        </select>
      </label>
      {!isManual && (
        <label class="field">
          <span>{t.break}</span>
          <input
            type="number"
            min={0}
            max={44_640}
            step="any"
            required
            defaultValue={String(Number(pace) / 60)}
            onInput={(event) => setPace(String(Math.round(event.currentTarget.valueAsNumber * 60)))}
          />
        </label>
      )}
    </div>
  );
}

/** A place with no prize keeps those below it where they are. */
function prizeList(amounts: string[]): string {
  return amounts
    .slice(0, amounts.findLastIndex(Boolean) + 1)
    .map(Number)
    .join(",");
}

/** There is always one empty field more, for a further place. */
function Places({ initial }: { initial: string }) {
  const [amounts, setAmounts] = useState(initial.split(",").filter(Boolean));
  const shown = amounts.at(-1) === "" ? amounts : [...amounts, ""];
  return (
    <div class="fields">
      <input type="hidden" name="prizes" value={prizeList(amounts)} />
      {shown.map((amount, at) => (
        <label key={at} class="field">
          <span>{t.place({ n: at + 1 })}</span>
          <input
            {...AMOUNT}
            defaultValue={amount}
            onInput={({ currentTarget: { value } }) =>
              setAmounts(shown.map((old, index) => (index === at ? value : old)))
            }
          />
        </label>
      ))}
    </div>
  );
}

function TieBreaks(props: { initial: string; codes: string[]; disabled: boolean }) {
  const { initial, codes, disabled } = props;
  const [chosen, setChosen] = useState(initial.split(","));
  const shown = chosen.length < codes.length && !disabled ? [...chosen, ""] : chosen;
  function choose(at: number, code: string) {
    const swapped = shown.map((old, index) =>
      index === at ? code : old === code ? shown[at] : old,
    );
    setChosen(swapped.filter((code): code is string => Boolean(code)));
  }
  return (
    <div class="fields roomy">
      <input type="hidden" name="tieBreaks" value={chosen.join(",")} disabled={disabled} />
      {shown.map((code, at) => (
        <label key={at} class="field">
          <span>{t.tieBreak({ n: at + 1 })}</span>
          <select
            value={code}
            disabled={disabled}
            onChange={(event) => choose(at, event.currentTarget.value)}
          >
            {at > 0 && <option value="">{t.none}</option>}
            {codes.map((option) => (
              <option key={option} value={option}>
                {word(tieBreaks, option)}
              </option>
            ))}
          </select>
        </label>
      ))}
    </div>
  );
}
