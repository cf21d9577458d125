import "./tournament.css";
import { useEffect, useRef } from "preact/hooks";
import { account } from "../account/session";
import { Rulings } from "../arbiter/Rulings";
import { useLoad } from "../net/hooks";
import type { Head } from "../net/types";
import { Organiser } from "../organise/Organiser";
import { Share } from "../organise/Share";
import { useTitle } from "../shell/navigation";
import { announce } from "../shell/notices";
import { Terms } from "../starts/Terms";
import { type System, systemOf, useSystem } from "../systems";
import { Empty, Pending } from "../ui/Empty";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/Lazy";
import { Linked } from "../ui/Linked";
import { Chat } from "./Chat";
import { Countdown, Fuse } from "./Countdown";
import { CodeForm, Entry } from "./Entry";
import { Heading } from "./Heading";
import { Invitation } from "./Invitation";
import { Podium, podiumOf } from "./Podium";
import { TopGames } from "./TopGames";
import { t } from "./text";
import { type Tournament, useTournament } from "./useTournament";

const Announcements = lazy(() => import("../inbox/Announcements"));

export default function TournamentPage({ id }: { id: string }) {
  const { tournament, missing, retry } = useTournament(id);
  const system = useSystem(tournament && systemOf(tournament.head));
  if (missing) {
    return (
      <Empty title={t.missing}>
        <p class="soft">{t.mayBePrivate}</p>
        <CodeForm id={id} onJoined={retry} />
      </Empty>
    );
  }
  return tournament ? <Hall tournament={tournament} system={system} /> : <Pending />;
}

function Hall({ tournament, system }: { tournament: Tournament; system?: System }) {
  const { head, details } = tournament;
  const Joining = system?.Entry ?? Entry;
  // Where players wait between games, a board and the chat come first.
  const isLobby = head.system === "arena" && !head.isFinished;
  const chat = head.hasChat && <Chat tournament={tournament} />;
  useTitle(head.fullName);
  const wasFinished = useRef(head.isFinished);
  useEffect(() => {
    const winner = head.teamWinner ?? head.winner;
    if (winner && !wasFinished.current)
      announce(t.wonBy(winner) + (head.winner?.byLot ? ` ${t.chosenByLot}` : ""));
  }, [head.isFinished]);
  return (
    <div class={isLobby ? "stack lobby" : "stack"}>
      <section class="card hero">
        <Heading head={head} facts={system?.facts(head)} />
        <Countdown head={head} />
        <Fuse head={head} />
        {head.isFinished && <Outcome head={head} />}
        {!head.isFinished && tournament.me?.invited && <Invitation head={head} />}
        {system && !head.isFinished && <Joining tournament={tournament} />}
      </section>
      <Terms head={head} />
      {system?.Wide && <system.Wide tournament={tournament} />}
      <div class="hall">
        {isLobby && <TopGames head={head} idle={tournament.me?.entered} />}
        <div class="stack">
          {head.isFinished &&
            head.winner &&
            system &&
            (system.Podium ? (
              <system.Podium tournament={tournament} />
            ) : (
              <Podium rows={podiumOf(details)} />
            ))}
          {system && <system.Body tournament={tournament} />}
        </div>
        <div class="stack">
          <Organiser tournament={tournament} />
          <Announcements tournament={tournament} />
          {isLobby ? chat : <TopGames head={head} />}
          <Rulings head={head} isOrganiser={tournament.isOrganiser} />
          <About tournament={tournament} system={system} />
          {!isLobby && chat}
        </div>
      </div>
    </div>
  );
}

function Outcome({ head }: { head: Head }) {
  const words = head.cancelled
    ? t.wasCancelled
    : head.counts === false
      ? t.doesNotCount
      : head.endedEarly && t.endedEarly;
  return words ? (
    <p class="entry soft" role="status">
      {words}
    </p>
  ) : null;
}

function About({ tournament, system }: { tournament: Tournament; system?: System }) {
  const { head, details } = tournament;
  const api = `/api/tournament/${head.id}`;
  const again = useLoad(
    account.value || head.series ? "again" : undefined,
    () => import("../series/Again"),
  ).data;
  return (
    <section class="card stack about">
      <h2>{t.about}</h2>
      {head.description && (
        <p class="description">
          <Linked text={head.description} />
        </p>
      )}
      <div class="row">
        {details && <Share details={details} />}
        <a class="button" href={`/tournament/${head.id}/projector`}>
          <Icon name="screen" /> {t.projector}
        </a>
        <a class="button" href={`${api}/games`} download>
          <Icon name="download" /> PGN
        </a>
        <a class="button" href={`${api}/results.csv`} download>
          <Icon name="download" /> CSV
        </a>
        {again && <again.default head={head} organises={tournament.isOrganiser} />}
      </div>
      {system && (
        <details>
          <summary>{t.howItWorks}</summary>
          <div class="stack">
            <system.Rules />
          </div>
        </details>
      )}
    </section>
  );
}
