/** What any tournament, whatever its system, may have to say about teams. */

import { texts } from "../i18n/texts";
import type { TeamDetails } from "../net/contract";
import { Select, useInitial } from "../ui/Form";
import { iLead, useMyTeams, useTeam } from "./team";

export const TEAM_ONLY = "conditions.teamMember.teamId";

const t = texts({
  only: ["Only the members of a team", "Seulement les membres d’une équipe"],
  anyone: ["No: anyone", "Non : tout le monde"],
  members: ["Members of {name}", "Membres de {name}"],
  team: ["Your team", "Votre équipe"],
});

const option = ({ id, name }: Pick<TeamDetails, "id" | "name">): [string, string] => [id, name];

/** Shown to those who lead a team. */
export function TeamOnlyField() {
  const led = useMyTeams()?.filter(iLead) ?? [];
  const id = String(useInitial(TEAM_ONLY) ?? "");
  // There before its name has loaded: a form sent meanwhile must not open the tournament to all.
  const current = { id, name: useTeam(id || undefined).data?.name ?? id };
  const teams = id && !led.some((team) => team.id === id) ? [current, ...led] : led;
  if (teams.length === 0) return null;
  return (
    <Select name={TEAM_ONLY} label={t.only} options={[["", t.anyone], ...teams.map(option)]} />
  );
}

export function TeamOnlyChip({ id }: { id: string }) {
  return (
    <a class="chip" href={`/team/${id}`}>
      {t.members({ name: useTeam(id).data?.name ?? id })}
    </a>
  );
}

/** For a private battle, whose teams an outsider cannot see. */
export function OwnTeamField() {
  const teams = useMyTeams();
  return teams?.length ? <Select name="team" label={t.team} options={teams.map(option)} /> : null;
}
