import { openChallenges } from "../challenge/Challenges";
import { post } from "../net/http";
import { Action } from "../ui/Action";
import { t } from "./text";

export function Rematch({ game }: { game: string }) {
  const offers = openChallenges.value.filter(({ rematchOf }) => rematchOf === game);
  const theirs = offers.find(({ direction }) => direction === "in");
  const own = theirs ? undefined : offers[0];
  const path = own ? `/api/challenge/${own.id}/cancel` : `/api/game/${game}/rematch`;
  return (
    <>
      <Action class={own ? undefined : "primary"} run={() => post(path)}>
        {theirs ? t.acceptRematch : own ? t.cancelRematch : t.rematch}
      </Action>
      {theirs && (
        <Action run={() => post(`/api/challenge/${theirs.id}/decline`)}>{t.decline}</Action>
      )}
    </>
  );
}
