import { useGet, useThrottled } from "../../net/hooks";
import type { Head } from "../../net/types";

/** Loads `name` again as the tournament changes: less often in a crowd, where it weighs more. */
export function useDocument<T>(head: Head, name: string | undefined) {
  const version = useThrottled(head.version, Math.max(300, 10 * head.nbPlayers));
  return useGet<T>(name && `/api/tournament/${head.id}/${name}`, [version]);
}

export function isLastRoundPaired({ round = 0, nbRounds = 0 }: Head): boolean {
  return round >= nbRounds;
}

/** The last round is over, and first place is still to be settled. */
export function isPlayingOff(head: Head): boolean {
  return head.phase === "playoff" || (head.phase === "break" && isLastRoundPaired(head));
}
