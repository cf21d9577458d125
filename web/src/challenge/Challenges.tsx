/** Open challenges, above whatever page is shown. */

import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { isMe } from "../account/session";
import { timeControl } from "../i18n/format";
import { texts } from "../i18n/texts";
import type { ShownChallenge } from "../net/contract";
import { useFrames, useLoad, useServerNow } from "../net/hooks";
import { post } from "../net/http";
import { connection } from "../net/socket";
import { call } from "../shell/attention";
import { path, useUrgentTitle } from "../shell/navigation";
import { notify } from "../shell/notices";
import { startName } from "../starts/text";
import { Action } from "../ui/Action";

const t = texts({
  from: ["{name} challenges you: {terms}.", "{name} vous défie : {terms}."],
  to: ["Waiting for {name} to answer: {terms}.", "En attente de la réponse de {name} : {terms}."],
  rematch: ["{name} offers a rematch: {terms}.", "{name} propose une revanche : {terms}."],
  odds: ["{mine} for you against {theirs}", "{mine} pour vous contre {theirs}"],
  withWhite: ["you have White", "vous avez les Blancs"],
  withBlack: ["you have Black", "vous avez les Noirs"],
  rated: ["rated", "classée"],
  casual: ["casual", "amicale"],
  accept: ["Accept", "Accepter"],
  decline: ["Decline", "Refuser"],
  cancel: ["Cancel", "Annuler"],
  declined: ["{name} declined your challenge.", "{name} a refusé votre défi."],
});

const SHOWN = 3;

/** Those that the reader has made or been sent. */
export const openChallenges = signal<ShownChallenge[]>([]);

function describe(challenge: ShownChallenge): string {
  const { challenger, destUser, rated, timeControl: clock, opponentClock, initialFen } = challenge;
  const mine = timeControl({ ...clock, initial: clock.limit });
  const hasWhite = (challenge.finalColor === "white") === isMe(challenger.name);
  const terms = [
    opponentClock ? t.odds({ mine, theirs: timeControl(opponentClock) }) : mine,
    startName({ variant: challenge.variant.key }),
    initialFen && (hasWhite ? t.withWhite : t.withBlack),
    rated ? t.rated : t.casual,
  ]
    .filter(Boolean)
    .join(", ");
  if (isMe(challenger.name)) return t.to({ name: destUser.name, terms });
  return (challenge.rematchOf ? t.rematch : t.from)({ name: challenger.name, terms });
}

/** Every page has challenges, and few need a board. */
function GivenStart({ fen }: { fen: string }) {
  const loaded = useLoad("diagram", () => import("../starts/Diagram")).data;
  return loaded ? <loaded.Diagram position={{ fen }} /> : null;
}

/** `hidden` while the reader plays: a challenge must not move the board or cover it. */
export function Challenges({ hidden }: { hidden: boolean }) {
  const open = openChallenges.value;
  const others = (id: string) => openChallenges.peek().filter((other) => other.id !== id);
  const now = useServerNow(open.length ? 1000 : 0);
  const close = (id: string) => (openChallenges.value = others(id));

  // Those still open are sent again on each connection.
  useLayoutEffect(() => connection.subscribe(() => (openChallenges.value = [])), []);
  useFrames("challenge", ({ challenge }) => {
    openChallenges.value = [...others(challenge.id), challenge];
    if (hidden || isMe(challenge.challenger.name)) return;
    call(describe(challenge), path.peek());
  });
  useFrames("gameStart", ({ game }) => close(game));
  useFrames("challengeCanceled", ({ challenge }) => close(challenge.id));
  useFrames("challengeDeclined", ({ challenge: { id, challenger, destUser } }) => {
    close(id);
    if (isMe(challenger.name)) notify(t.declined({ name: destUser.name }));
  });

  const answer = (id: string, how: "accept" | "decline" | "cancel") => (
    <Action
      class={how === "accept" ? "primary" : undefined}
      run={() => post(`/api/challenge/${id}/${how}`)}
    >
      {t[how]}
    </Action>
  );
  const standing = hidden ? [] : open.filter(({ expiresAt }) => expiresAt > now);
  const received = standing.find(({ direction }) => direction === "in");
  useUrgentTitle("challenges", received && describe(received));
  // A game's own page shows its rematch.
  const shown = standing.filter((each) => path.value !== `/game/${each.rematchOf}`).slice(0, SHOWN);
  return shown.map((challenge) => (
    <div key={challenge.id} class="note row banner challenge">
      <b>{describe(challenge)}</b>
      {challenge.initialFen && <GivenStart fen={challenge.initialFen} />}
      {!isMe(challenge.challenger.name) && answer(challenge.id, "accept")}
      {answer(challenge.id, isMe(challenge.challenger.name) ? "cancel" : "decline")}
    </div>
  ));
}
