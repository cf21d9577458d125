/** Getting into a team, from its page or on the way into a battle. */
import type { TeamDetails, TeamJoined } from "../net/contract";
import { post, Refusal } from "../net/http";
import { Field, type Values } from "../ui/Form";
import { t } from "./text";

/** A few words each. */
export function admission({ open, hasPassword }: TeamDetails): string[] {
  const bars = [...(open ? [] : [t.byRequest]), ...(hasPassword ? [t.byPassword] : [])];
  return bars.length > 0 ? bars : [t.isOpen];
}

export function JoinFields({ team }: { team: TeamDetails }) {
  return (
    <>
      {team.hasPassword && (
        <Field
          name="teamPassword"
          label={t.password}
          required
          maxLength={100}
          autocomplete="off"
          autocapitalize="off"
        />
      )}
      {!team.open && <Field name="message" label={t.message} maxLength={2000} />}
    </>
  );
}

/** Takes the values of `JoinFields`. False if a leader has yet to answer. */
export async function joinTeam(
  team: TeamDetails,
  { teamPassword, message }: Values,
): Promise<boolean> {
  try {
    const fields = { password: teamPassword, message };
    return (await post<TeamJoined>(`/team/${team.id}/join`, fields)).joined;
  } catch (refusal) {
    const isShut = (refusal as Refusal).code === "wrongPassword";
    throw isShut ? new Refusal("", "wrongTeamPassword") : refusal;
  }
}
