import type { RosterMember } from "../net/contract";

export function memberPath({ username }: RosterMember): string {
  return `/api/roster/member/${username}`;
}
