import { useState } from "preact/hooks";
import { Field, Select, useEntered, useInitial } from "../ui/Form";
import { rhythms } from "./rhythm";
import { t } from "./text";

/** The rhythm that is chosen follows the first date to its day of the week. */
export function Rhythm() {
  const usual = rhythms(String(useEntered().firstStart));
  const [rule, zone] = [useInitial("repeat"), String(useInitial("timeZone"))];
  const [chosen, setChosen] = useState(rule ? usual.findIndex(([each]) => each === rule) : 0);
  const zones = [...new Set([zone, ...Intl.supportedValuesOf("timeZone")])];
  const isRepeated = (at: number) => usual[at]?.[0] === usual[at - 1]?.[0] && at !== chosen;
  return (
    <>
      <div class="fields series-fields">
        <Field name="firstStart" type="datetime-local" label={t.firstStart} required />
        <Select name="timeZone" label={t.timeZone} options={zones.map((each) => [each, each])} />
      </div>
      <label class="field">
        <span>{t.repeat}</span>
        <select value={chosen} onChange={(event) => setChosen(Number(event.currentTarget.value))}>
          {usual.map(([, label], at) => isRepeated(at) || <option value={at}>{label}</option>)}
          <option value={-1}>{t.custom}</option>
        </select>
      </label>
      {chosen < 0 ? (
        <Field name="repeat" label={t.rule} placeholder="FREQ=WEEKLY;BYDAY=TU,TH" required />
      ) : (
        <input type="hidden" name="repeat" value={usual[chosen]?.[0]} />
      )}
    </>
  );
}

export function TableFields() {
  return (
    <fieldset class="stack">
      <legend class="eyebrow">{t.table}</legend>
      <div class="fields series-fields">
        <Field name="bestOf" type="number" label={t.bestOf} hint={t.bestOfHint} min={0} required />
        <Field name="placePoints" label={t.placePoints} hint={t.placePointsHint} />
      </div>
      <Field name="seasonTrophy" label={t.trophy} maxLength={80} />
    </fieldset>
  );
}
