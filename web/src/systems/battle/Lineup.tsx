/** A battle's teams in the form, and the request that stores them. */

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { account } from "../../account/session";
import type { FoundTeams, TeamDetails } from "../../net/contract";
import { useLoad, useThrottled } from "../../net/hooks";
import { get } from "../../net/http";
import { TEAM_ONLY } from "../../teams/entry";
import { iLead, searchPath, useMyTeams, useTeam } from "../../teams/team";
import { t as teams } from "../../teams/text";
import { Field, useInitial, type Values } from "../../ui/Form";
import { Icon } from "../../ui/Icon";
import type { Side } from "./battle";
import { t } from "./text";

export function Lineup() {
  const initial = useInitial("teams");
  const [chosen, setChosen] = useState<Side[]>(() => JSON.parse(String(initial ?? "[]")));
  const cameFrom = useInitial(TEAM_ONLY) as string | undefined;
  const host = useTeam(initial ? undefined : cameFrom).data;
  useEffect(() => host && add(host), [host?.id]);

  const [typed, setTyped] = useState("");
  const text = useThrottled(typed, 250);
  const found = useLoad("teams", () => get<FoundTeams>(searchPath(text)), [text]).data;
  const offered = found?.currentPageResults.filter(({ id }) => !chosen.some((c) => c.id === id));

  const search = useRef<HTMLInputElement>(null);
  const lack = chosen.length < 2 ? t.chooseTwo : "";
  useLayoutEffect(() => search.current?.setCustomValidity(lack), [lack]);
  const mayHost = useMyTeams()?.some(iLead) ?? account.value !== null;

  function add({ id, name }: Side) {
    setChosen((old) => [...old.filter((each) => each.id !== id), { id, name }]);
  }
  // The pressed button goes away, and the keyboard must not be left nowhere.
  const pressing = (act: () => void) => (event: MouseEvent) => {
    act();
    if (event.detail === 0) search.current?.focus();
  };
  return (
    <fieldset class="stack lineup">
      <legend>{t.chosen}</legend>
      {!mayHost && !account.value?.admin && (
        <p class="note">
          {t.mustLead} <a href="/teams">{t.makeOne}</a>
        </p>
      )}
      <input type="hidden" name="teams" value={chosen.length ? JSON.stringify(chosen) : ""} />
      <div class="row" aria-live="polite">
        {chosen.map((team) => (
          <button
            key={team.id}
            type="button"
            class="chosen"
            aria-label={t.drop(team)}
            onClick={pressing(() => setChosen(chosen.filter((each) => each !== team)))}
          >
            {team.name} <Icon name="close" />
          </button>
        ))}
        {lack && <small>{lack}</small>}
      </div>
      <input
        ref={search}
        type="search"
        aria-label={teams.search}
        placeholder={teams.search}
        maxLength={100}
        onInput={(event) => setTyped(event.currentTarget.value.trim())}
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      <div class="row">
        {offered?.map((team) => (
          <button
            key={team.id}
            type="button"
            aria-label={t.add(team)}
            onClick={pressing(() => add(team))}
          >
            <Icon name="plus" /> {team.name}
          </button>
        ))}
        {found?.nbPages === 0 && <small>{text ? teams.noneFound : teams.noneYet}</small>}
        {lack && offered?.length === 0 && <a href="/teams">{t.makeTeam}</a>}
      </div>
      <Field name="nbLeaders" type="number" label={t.leaders} min={1} max={20} required />
    </fieldset>
  );
}

/** A battle is an arena with teams, one of which is its host. */
export async function request({ teams, ...arena }: Values, isEdit: boolean): Promise<object> {
  const ids = (JSON.parse(String(teams)) as Side[]).map((team) => team.id);
  if (isEdit) return { ...arena, teams: ids };
  const led = (await get<TeamDetails[]>(`/api/team/of/${account.value?.id}`)).find(iLead);
  const host = { system: "arena", teamBattleByTeam: led?.id ?? ids[0] };
  return { ...arena, ...host, teams: ids };
}
