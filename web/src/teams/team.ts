import { account, isMe } from "../account/session";
import { useGet, usePolling } from "../net/hooks";
import type { Player } from "../net/types";

declare module "../net/types" {
  interface Listing {
    /** The team that entry is kept for. */
    teamMember?: string;
    /** A tournament gives each team's name; a list gives only the ids. */
    teamBattle?: { teams: Record<string, [name: string]> | string[]; nbLeaders: number };
    teamWinner?: { id: string; name: string };
  }
}

export interface Team {
  id: string;
  name: string;
  description: string;
  open: boolean;
  hasPassword: boolean;
  leaders: Player[];
  nbMembers: number;
  joined: boolean;
  requested: boolean;
}

export interface TeamPage {
  currentPageResults: Team[];
  nbPages: number;
  previousPage: number | null;
  nextPage: number | null;
}

export function iLead(team: Team): boolean {
  return team.leaders.some(({ name }) => isMe(name));
}

export function useTeam(id: string | undefined) {
  return useGet<Team>(id && `/api/team/${id}`, [account.value?.id]);
}

const RELOAD_MS = 4000;

/** For a page that waits on other people: a request is answered, a member comes or goes. */
export function useChangingTeam(id: string | undefined) {
  return useGet<Team>(id && `/api/team/${id}`, [account.value?.id, usePolling(RELOAD_MS)]);
}

/** Undefined for a visitor, and while it loads. */
export function useMyTeams(): Team[] | undefined {
  const me = account.value;
  return useGet<Team[]>(me ? `/api/team/of/${me.id}` : undefined).data;
}

export function searchPath(text: string, page = 1): string {
  return `/api/team/search?text=${encodeURIComponent(text)}&page=${page}`;
}
