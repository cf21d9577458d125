import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { account, isTrusted } from "../account/session";
import { isUnratable, StartFields } from "../starts/Fields";
import type { System } from "../systems";
import { TEAM_ONLY, TeamOnlyField } from "../teams/entry";
import { Check, Field, Select, useEntered, type Values } from "../ui/Form";
import { t } from "./text";

interface Props {
  system: System;
  initial: Values;
  /** The start, the clock and the scoring can no longer change. */
  started: boolean;
  /** In place of the start. */
  when?: ComponentChildren;
}

const WAITS = [2, 5, 15, 30];

/** The settings that every system has, around the system's own. */
export function Fields({ system, initial, started, when }: Props) {
  const entered = useEntered();
  // Only what will hold is shown. A cup's ladder takes the place of the clock.
  const ladder = system.hasLadder ? String(entered.ladder ?? "").trim() : "";
  const isArmageddon = ladder ? /^[^,]*\//.test(ladder) : Boolean(entered.armageddon);
  const mayBeRated =
    !isArmageddon &&
    !isUnratable(entered) &&
    (isTrusted() || !(system.hasHall && entered.overTheBoard));
  const [isTimed, setTimed] = useState(initial.waitMinutes === "");
  const clock = { type: "number", min: 0, max: 180, step: "any", disabled: started } as const;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const waits = WAITS.map((n): [string, string] => [String(n), t.inMinutes({ n })]);
  return (
    <>
      <Field name="name" label={t.name} maxLength={80} placeholder={t.usualName} />
      {!ladder && (
        <div class="fields">
          <Field
            name="clockTime"
            label={isArmageddon ? t.whiteTime : t.clockTime}
            {...clock}
            required
          />
          {isArmageddon && (
            <Field
              name="blackClockTime"
              label={t.blackTime}
              placeholder={t.fourFifths}
              {...clock}
            />
          )}
          <Field name="clockIncrement" label={t.increment} {...clock} required />
        </div>
      )}
      <system.Fields started={started} initial={initial} />
      {!started && <StartFields />}
      {when}
      {!started && !when && (
        <div class="fields">
          <Select
            name="waitMinutes"
            label={t.starts}
            options={[["0", t.now], ...waits, ["", t.atTime]]}
            onChange={(wait) => setTimed(wait === "")}
          />
          {isTimed && (
            <Field
              name="startDate"
              type="datetime-local"
              label={t.startDate}
              hint={t.localTime({ zone })}
              required
            />
          )}
        </div>
      )}
      <details open={Boolean(initial[TEAM_ONLY]) && !system.hasTeams}>
        <summary>{t.entry}</summary>
        <div class="stack">
          {!system.hasTeams && <TeamOnlyField />}
          <EntryCode initial={initial} />
          <Field
            name="conditions.allowList"
            type="lines"
            label={t.allowList}
            hint={t.allowListHint}
          />
          <div class="fields">
            <Field
              name="conditions.minRating.rating"
              type="number"
              label={t.minRating}
              min={0}
              max={4000}
            />
            <Field
              name="conditions.maxRating.rating"
              type="number"
              label={t.maxRating}
              min={0}
              max={4000}
            />
          </div>
          <Check name="conditions.bots" label={t.bots} />
        </div>
      </details>
      <details>
        <summary>{t.more}</summary>
        <div class="stack">
          <Field name="description" type="lines" label={t.description} maxLength={2000} />
          {!ladder && (
            <Check
              name="armageddon"
              label={t.armageddon}
              hint={t.armageddonHint}
              disabled={started}
            />
          )}
          {mayBeRated && <Check name="rated" label={t.rated} disabled={started} />}
          {account.value?.admin && (
            <Check name="publishNames" label={t.publishNames} hint={t.publishNamesHint} />
          )}
          <Check name="hasChat" label={t.hasChat} />
          <Field
            name="spectatorDelay"
            type="number"
            label={t.spectatorDelay}
            placeholder="0"
            min={0}
            max={3600}
          />
          <Field
            name="firstMoveSeconds"
            type="number"
            label={t.firstMove}
            placeholder={t.automatic}
            min={0.1}
            max={3600}
            step="any"
          />
        </div>
      </details>
    </>
  );
}

/** As in the API, a code hides the tournament unless the organiser then says otherwise. */
function EntryCode({ initial }: { initial: Values }) {
  const [hasCode, setHasCode] = useState(Boolean(initial.password));
  const [hidden, setHidden] = useState<boolean | "byCode">(Boolean(initial.private));
  function type(code: string) {
    if (code && !hasCode && !hidden) setHidden("byCode");
    if (!code && hidden === "byCode") setHidden(false);
    setHasCode(Boolean(code));
  }
  return (
    <>
      <Field
        name="password"
        label={t.password}
        maxLength={100}
        autocomplete="off"
        autocapitalize="off"
        onInput={(event) => type(event.currentTarget.value.trim())}
      />
      <Check name="private" label={t.private} checked={Boolean(hidden)} onChange={setHidden} />
    </>
  );
}
