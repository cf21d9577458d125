/** Where the tournament stands, and the organiser's next step. */
import { useState } from "preact/hooks";
import { fullName } from "../../arbiter/fixture";
import { duration } from "../../i18n/format";
import { texts, word } from "../../i18n/texts";
import { useServerNow } from "../../net/hooks";
import { post } from "../../net/http";
import type { Head } from "../../net/types";
import { EndEarly } from "../../organise/Ending";
import { unpaidWarning } from "../../organise/Organiser";
import { t as shared } from "../../tournament/text";
import type { Tournament } from "../../tournament/useTournament";
import { Action } from "../../ui/Action";
import { Icon } from "../../ui/Icon";
import { HandPairing } from "./desk/HandPairing";
import { isLastRoundPaired, isPlayingOff } from "./documents";
import { t as rounds, views } from "./text";
import { show } from "./view";

const t = texts({
  entries: ["Entries are open.", "Les inscriptions sont ouvertes."],
  open: [
    "{what}: {n} {n:result|results} to come.",
    "{what} : {n} {n:résultat attendu|résultats attendus}.",
  ],
  next: ["Next: {what}.", "À suivre : {what}."],
  awaited: ["{what} starts at the organiser’s word.", "{what} : au signal de l’organisateur."],
  startsIn: ["Starts in {time}", "Débute dans {time}"],
  pair: ["Pair round {n}", "Apparier la ronde {n}"],
  playOff: ["Start the playoff", "Lancer le barrage"],
  byHand: ["Pair by hand", "Apparier à la main"],
  finish: ["Finish on these standings", "Terminer sur ce classement"],
  tooManyRounds: [
    "With fewer than {players} players, {n} rounds may run out of legal pairings. Play fewer rounds, or a round robin.",
    "À moins de {players} joueurs, {n} rondes risquent d’épuiser les appariements permis. Jouez moins de rondes, ou un toutes rondes.",
  ],
  champion: ["{name} is the champion", "{name} remporte le titre"],
  onTrophy: ["On the trophy: {trophy}", "Sur le trophée : {trophy}"],
});

const stalls = texts({
  tooFewPlayers: [
    "Fewer than two players are present and have paid.",
    "Moins de deux joueurs sont présents et ont payé.",
  ],
  deadEnd: [
    "No legal pairing is left. The organiser can pair by hand, or finish.",
    "Il ne reste aucun appariement permis. L’organisateur peut apparier à la main, ou terminer.",
  ],
});

export function Progress({ tournament }: { tournament: Tournament }) {
  const { head, isOrganiser } = tournament;
  const { round = 0, nbRounds = 0, stalled } = head;
  if (head.isFinished) return <Champion head={head} />;
  const isShort = head.warnings?.some(({ code }) => code === "tooManyRounds");
  return (
    <section class="card progress on-screen">
      <div class="stack">
        <div class={nbRounds > 40 ? "steps many" : "steps"} aria-hidden="true">
          {Array.from({ length: nbRounds }, (_, index) => {
            const isLive = index + 1 === round && head.phase === "round";
            return (
              <span key={index} class={isLive ? "live" : index < round ? "done" : undefined} />
            );
          })}
        </div>
        <p>
          <b role="status">{status(head)}</b> <Timer until={head.nextRoundAt} />
        </p>
      </div>
      {isOrganiser && (head.phase === "entries" || head.phase === "break" || stalled) && (
        <NextStep head={head} warning={unpaidWarning(tournament)} />
      )}
      {isOrganiser && isShort && !round && head.nbPlayers > 0 && (
        <p class="note">{t.tooManyRounds({ players: 2 * nbRounds - 1, n: nbRounds })}</p>
      )}
    </section>
  );
}

function status(head: Head): string {
  const { phase, round = 0, nbOpen = 0, stalled } = head;
  if (stalled) return word(stalls, stalled.code) ?? stalled.text;
  if (phase === "entries") return t.entries;
  const n = phase === "break" ? round + 1 : round;
  const what = isPlayingOff(head) ? views.playoff : rounds.round({ n });
  if (phase !== "break") return t.open({ what, n: nbOpen });
  return head.nextRoundAt ? t.next({ what }) : t.awaited({ what });
}

function Timer({ until }: { until?: number }) {
  const seconds = Math.ceil(((until ?? 0) - useServerNow(until ? 250 : 0)) / 1000);
  return seconds > 0 ? <span role="timer">{t.startsIn({ time: duration(seconds) })}</span> : null;
}

function NextStep({ head, warning }: { head: Head; warning?: string }) {
  const [isByHand, setByHand] = useState(false);
  const api = `/api/tournament/${head.id}`;
  const isDeadEnd = head.stalled?.code === "deadEnd";
  const isLast = isLastRoundPaired(head);
  const goOn = () =>
    post(`${api}/${head.isStarted ? "next-round" : "start"}`).then(() => show(undefined));
  return (
    <div class="row">
      {!isDeadEnd && (
        <Action
          class="primary"
          run={goOn}
          confirm={isLast ? undefined : warning}
          disabled={head.nbPlayers < 2}
        >
          {isLast ? t.playOff : t.pair({ n: (head.round ?? 0) + 1 })}
        </Action>
      )}
      {head.system === "swiss" && head.isStarted && !isLast && (
        <button
          type="button"
          class={isDeadEnd ? "primary" : undefined}
          onClick={() => setByHand(true)}
        >
          {t.byHand}
        </button>
      )}
      {head.stalled && Boolean(head.round) && <EndEarly head={head}>{t.finish}</EndEarly>}
      {isByHand && <HandPairing head={head} warning={warning} onClose={() => setByHand(false)} />}
    </div>
  );
}

function Champion({ head: { winner, trophy } }: { head: Head }) {
  if (!winner || !trophy) return null;
  return (
    <section class="card crowned">
      <Icon name="trophy" />
      <div>
        <h2>{t.champion({ name: fullName(winner) })}</h2>
        {winner.byLot && <p>{shared.chosenByLot}</p>}
        <a href="/trophies">{t.onTrophy({ trophy })}</a>
      </div>
    </section>
  );
}
