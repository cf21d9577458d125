import "./tournament.css";
import "./projector.css";
import { useEffect } from "preact/hooks";
import { account } from "../account/session";
import { MiniGame } from "../game/MiniGame";
import { QrCode } from "../organise/Share";
import { useTitle } from "../shell/navigation";
import { systemOf, useSystem } from "../systems";
import { Empty, Pending } from "../ui/Empty";
import { IconButton } from "../ui/Icon";
import { Countdown, Fuse } from "./Countdown";
import { pace } from "./Heading";
import { Podium, podiumOf } from "./Podium";
import { Standings } from "./Standings";
import { useFeaturedGame } from "./TopGames";
import { t } from "./text";
import { type Tournament, useTournament } from "./useTournament";

/** For a wall or a stream: it needs no touch from the countdown to the podium. */
export default function ProjectorPage({ id }: { id: string }) {
  const { tournament, missing } = useTournament(id);
  useEffect(keepScreenAwake, []);
  if (missing) return <Empty title={t.missing} />;
  return tournament ? <Screen tournament={tournament} /> : <Pending />;
}

function Screen({ tournament }: { tournament: Tournament }) {
  const { head, details } = tournament;
  const featured = useFeaturedGame(head);
  const system = useSystem(systemOf(head));
  const Projected = system?.Projected;
  useTitle(head.fullName);
  const isClubs = head.conditions.membersOnly || head.overTheBoard;
  const lacksNames = isClubs && !head.publishNames && account.value === null;
  const invitation = details && !head.isFinished && (
    <figure class="invitation">
      <QrCode id={head.id} />
      <figcaption>
        <b>{t.scanToJoin}</b> {details.url.replace(/^https?:\/\//, "")}
      </figcaption>
    </figure>
  );
  const isVoid = head.cancelled || head.counts === false;
  const podium =
    head.isFinished &&
    !isVoid &&
    system &&
    (system.Podium ? (
      <system.Podium tournament={tournament} />
    ) : (
      <Podium rows={podiumOf(details)} />
    ));
  const game = !podium && featured && <MiniGame key={featured} id={featured} />;
  return (
    <div class="projector">
      <div class="stage">
        {podium || game || invitation}
        {isVoid && !game && <h2>{head.cancelled ? t.wasCancelled : t.doesNotCount}</h2>}
      </div>
      <div class="stack">
        <div class="spread">
          <div>
            <p class="eyebrow">
              {pace(head)} · {t.players({ n: head.nbPlayers })}
            </p>
            <h1>
              <a class="plain" href={`/tournament/${head.id}`}>
                {head.fullName}
              </a>
            </h1>
          </div>
          <Countdown head={head} />
        </div>
        <Fuse head={head} />
        {Projected ? (
          <Projected tournament={tournament} />
        ) : (
          <Standings tournament={tournament} still />
        )}
        {game && invitation}
        {lacksNames && <small>{t.usernamesOnly}</small>}
      </div>
      {document.fullscreenEnabled && (
        <IconButton
          name="screen"
          label={t.fullScreen}
          onClick={() => document.documentElement.requestFullscreen()}
        />
      )}
    </div>
  );
}

function keepScreenAwake(): () => void {
  let lock: Promise<WakeLockSentinel | undefined> | undefined;
  const ask = () => {
    if (!document.hidden) lock = navigator.wakeLock?.request().catch(() => undefined);
  };
  ask();
  document.addEventListener("visibilitychange", ask);
  return () => {
    document.removeEventListener("visibilitychange", ask);
    lock?.then((held) => held?.release());
  };
}
