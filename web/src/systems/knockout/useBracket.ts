import type { Bracket } from "../../net/contract";
import { useGet, useThrottled } from "../../net/hooks";
import type { Head } from "../../net/types";

/** Loads again when the cup has changed; a large one, less often. */
export function useBracket(head: Head) {
  const version = useThrottled(head.version, 300 + 4 * head.nbPlayers);
  return useGet<Bracket>(`/api/tournament/${head.id}/bracket`, [version]);
}
