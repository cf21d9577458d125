import { texts } from "../i18n/texts";
import { post } from "../net/http";
import type { Head } from "../net/types";
import { Action } from "../ui/Action";

export const t = texts({
  invitesYou: ["{by} invites you to play.", "{by} vous invite à jouer."],
  invitesBot: ["{by} invites your bot {name}.", "{by} invite votre robot {name}."],
  accept: ["Accept", "Accepter"],
  decline: ["Decline", "Refuser"],
});

/** Above the way in, with which it is accepted. */
export function Invitation({ head }: { head: Head }) {
  return (
    <div class="note row invitation-note">
      <b role="status">{t.invitesYou({ by: head.createdBy })}</b>
      <Action run={() => post(`/api/tournament/${head.id}/withdraw`)}>{t.decline}</Action>
    </div>
  );
}
