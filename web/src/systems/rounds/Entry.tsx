/** Entering, withdrawing, and where the reader plays. */

import { useEffect } from "preact/hooks";
import { askToSignIn } from "../../account/SignIn";
import { account, isMe } from "../../account/session";
import { fullName } from "../../arbiter/fixture";
import { texts, word } from "../../i18n/texts";
import type { Round } from "../../net/contract";
import { post } from "../../net/http";
import type { Head } from "../../net/types";
import { loadGamePage } from "../../routes";
import { CodeForm } from "../../tournament/Entry";
import { t as shared } from "../../tournament/text";
import type { Tournament } from "../../tournament/useTournament";
import { Action } from "../../ui/Action";
import { roundsForByes } from "./desk/PlayerDialog";
import { isLastRoundPaired } from "./documents";
import { money } from "./notation";
import { useRound } from "./Pairings";
import { byes, t as rounds } from "./text";
import { opened } from "./view";

const t = texts({
  withdraw: ["Withdraw", "Se retirer"],
  reallyWithdraw: [
    "You keep your points and may come back. Meanwhile you miss the rounds, and forfeit any game that is due.",
    "Vous gardez vos points et pourrez revenir. D’ici là vous manquez les rondes, et perdez par forfait toute partie prévue.",
  ],
  comeBack: ["Come back", "Revenir"],
  toGame: ["To your game", "À votre partie"],
  askBye: ["Ask for a bye", "Demander une absence"],
  out: [
    "You are withdrawn: come back to play the next round.",
    "Vous vous êtes retiré : revenez pour jouer la prochaine ronde.",
  ],
  unpaid: [
    "Pay the organiser {amount} to be paired.",
    "Réglez {amount} à l’organisateur pour être apparié.",
  ],
  inHall: [
    "You are in. Your board will be shown here.",
    "Vous êtes inscrit. Votre table s’affichera ici.",
  ],
  online: [
    "You are in. Keep this site open: your games open by themselves.",
    "Vous êtes inscrit. Gardez ce site ouvert : vos parties s’ouvrent d’elles-mêmes.",
  ],
  seat: ["Round {n}, board {board}: {game}.", "Ronde {n}, table {board} : {game}."],
  idle: ["Round {n}: {why}.", "Ronde {n} : {why}."],
});

export function Entry({ tournament }: { tournament: Tournament }) {
  const { head, me, isOrganiser, details } = tournament;
  const api = `/api/tournament/${head.id}`;
  async function join() {
    if (await askToSignIn()) await post(`${api}/join`, { password: details?.organiser?.password });
  }
  if (me?.entered) return <Entered tournament={tournament} join={join} />;
  const { round = 0, nbRounds = 0 } = head;
  const isOpen = head.system === "swiss" ? 2 * round <= nbRounds : round === 0;
  if (!(isOpen || me?.invited) || (isOrganiser && round > 0)) return null;
  return (
    <div class="entry">
      {head.conditions.password && !isOrganiser && !me?.invited ? (
        <CodeForm id={head.id} />
      ) : (
        <Action class={isOrganiser ? undefined : "primary large"} run={join}>
          {shared.join}
        </Action>
      )}
    </div>
  );
}

function Entered({
  tournament: { head, me },
  join,
}: {
  tournament: Tournament;
  join: () => unknown;
}) {
  const name = account.value?.username;
  const { round } = useRound(head, head.phase === "round" ? head.round : undefined);
  // The first-move countdown should not be spent on a download.
  useEffect(() => void (head.overTheBoard || loadGamePage().catch(() => {})), []);

  let status = (round && seat(round)) ?? usualStatus(head);
  if (me?.unpaid) status = t.unpaid({ amount: money(head.entryFee ?? 0, head) });
  if (me?.withdraw) status = t.out;
  return (
    <div class="entry">
      {me?.gameId && (
        <a class="button primary large" href={`/game/${me.gameId}`}>
          {t.toGame}
        </a>
      )}
      <div>
        <p role="status">{status}</p>
        {me?.rank && Boolean(head.round) && (
          <p class="soft">{shared.yourRank({ rank: me.rank, n: me.score ?? 0 })}</p>
        )}
      </div>
      {!me?.withdraw && roundsForByes(head, false).length > 0 && (
        <button type="button" onClick={() => (opened.value = name)}>
          {t.askBye}
        </button>
      )}
      {me?.withdraw ? (
        <Action class="primary large" run={join}>
          {t.comeBack}
        </Action>
      ) : (
        <Action
          confirm={head.isStarted ? t.reallyWithdraw : undefined}
          run={() => post(`/api/tournament/${head.id}/withdraw`)}
        >
          {t.withdraw}
        </Action>
      )}
    </div>
  );
}

function usualStatus(head: Head): string {
  if (isLastRoundPaired(head)) return "";
  return head.overTheBoard ? t.inHall : t.online;
}

function seat({ round: n, boards, byes: idle }: Round): string | undefined {
  for (const [index, { white, black, result }] of boards.entries()) {
    if (result || !(isMe(white.name) || isMe(black.name))) continue;
    const game = isMe(white.name)
      ? rounds.whiteAgainst({ name: fullName(black) })
      : rounds.blackAgainst({ name: fullName(white) });
    return t.seat({ n, board: index + 1, game });
  }
  const why = word(byes, idle.find(({ name }) => isMe(name))?.bye);
  return why && t.idle({ n, why });
}
