import { account, isMe } from "../account/session";
import type { TeamDetails } from "../net/contract";
import { useGet, usePolling } from "../net/hooks";

export function iLead(team: TeamDetails): boolean {
  return team.leaders.some(({ name }) => isMe(name));
}

export function useTeam(id: string | undefined) {
  return useGet<TeamDetails>(id && `/api/team/${id}`, [account.value?.id]);
}

const RELOAD_MS = 4000;

/** For a page that waits on other people: a request is answered, a member comes or goes. */
export function useChangingTeam(id: string | undefined) {
  return useGet<TeamDetails>(id && `/api/team/${id}`, [account.value?.id, usePolling(RELOAD_MS)]);
}

/** Undefined for a visitor, and while it loads. */
export function useMyTeams(): TeamDetails[] | undefined {
  const me = account.value;
  return useGet<TeamDetails[]>(me ? `/api/team/of/${me.id}` : undefined).data;
}

export function searchPath(text: string, page = 1): string {
  return `/api/team/search?text=${encodeURIComponent(text)}&page=${page}`;
}
