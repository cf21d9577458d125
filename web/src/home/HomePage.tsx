import "./home.css";
import { useState } from "preact/hooks";
import { account } from "../account/session";
import { fullName } from "../arbiter/fixture";
import { dateTime, duration, timeControl } from "../i18n/format";
import { texts } from "../i18n/texts";
import type { Listing, TournamentLists } from "../net/contract";
import { useLoad, usePolling, useServerNow } from "../net/hooks";
import { get } from "../net/http";
import { useTitle } from "../shell/navigation";
import { startFacts } from "../starts/text";
import { systemName, systemOf } from "../systems";
import { t as shared } from "../tournament/text";
import { Pending } from "../ui/Empty";
import { Icon } from "../ui/Icon";
import torch from "../ui/torch.svg";
import { Invitations } from "./Invitations";

const t = texts({
  title: ["Light up the board", "Mettez le feu à l’échiquier"],
  lead: [
    "Live chess tournaments for your club, your class or your friends. Pick a name and play.",
    "Des tournois d’échecs en direct pour votre club, votre classe ou vos amis. Choisissez un pseudo et jouez.",
  ],
  noPassword: [
    "You are this server’s admin, in this browser only.",
    "Vous administrez ce serveur, dans ce navigateur seulement.",
  ],
  choosePassword: ["Choose a password", "Choisir un mot de passe"],
  more: ["Show more tournaments", "Voir plus de tournois"],
  create: ["New tournament", "Nouveau tournoi"],
  started: ["Playing now", "En ce moment"],
  series: ["Series", "Séries"],
  created: ["Coming up", "À venir"],
  finished: ["Finished", "Terminés"],
  none: [
    "No tournament yet. Yours can be the first.",
    "Aucun tournoi pour l’instant. Le vôtre peut être le premier.",
  ],
  left: ["{time} left", "encore {time}"],
  startsIn: ["in {time}", "dans {time}"],
});

const STAGES = ["started", "created", "finished"] as const;
const RELOAD_MS = 10_000;
const HOUR_MS = 3_600_000;

type Stage = (typeof STAGES)[number];

async function firstPages(count: number): Promise<TournamentLists> {
  const last = await get<TournamentLists>(`/api/tournament?page=${count}`);
  if (count === 1) return last;
  const { started, created, finished } = await firstPages(count - 1);
  return {
    ...last,
    started: [...started, ...last.started],
    created: [...created, ...last.created],
    finished,
  };
}

export default function HomePage() {
  useTitle(undefined);
  const now = useServerNow(1000);
  const round = usePolling(RELOAD_MS);
  const [pages, setPages] = useState(1);
  const { data, error } = useLoad("tournaments", () => firstPages(pages), [
    round,
    pages,
    account.value?.id,
  ]);
  const stages = STAGES.filter((stage) => data?.[stage].length);
  return (
    <div class="home stack">
      {account.value?.admin && !account.value.hasPassword && (
        <p class="note">
          {t.noPassword} <a href="/account">{t.choosePassword}</a>
        </p>
      )}
      <section class="welcome">
        <div class="stack">
          <h1>{t.title}</h1>
          <p class="soft">{t.lead}</p>
          <div class="row">
            <a class="button primary large" href="/tournament/new">
              <Icon name="plus" /> {t.create}
            </a>
            <a class="button large" href="/series">
              {t.series}
            </a>
          </div>
        </div>
        <img class="wide-only" src={torch} alt="" />
      </section>
      <Invitations round={round} />
      {!data && <Pending error={error} />}
      {data && stages.length === 0 && <p class="card soft">{t.none}</p>}
      {stages.map((stage) => (
        <section key={stage} class={`card events ${stage}`}>
          <h2>{t[stage]}</h2>
          <ul class="list">
            {data?.[stage].map((event) => (
              <li key={event.id}>
                <EventLine event={event} stage={stage} now={now} />
              </li>
            ))}
          </ul>
        </section>
      ))}
      {data?.nextPage && (
        <button type="button" onClick={() => setPages(pages + 1)}>
          {t.more}
        </button>
      )}
    </div>
  );
}

function EventLine({ event, stage, now }: { event: Listing; stage: Stage; now: number }) {
  const until = (ms: number) => ({ time: duration(Math.max(0, Math.ceil((ms - now) / 1000))) });
  let when = dateTime(event.startsAt);
  if (stage === "started" && event.finishesAt) when = t.left(until(event.finishesAt));
  if (stage === "created" && event.startsAt - now < HOUR_MS)
    when = t.startsIn(until(event.startsAt));
  const system = systemName(systemOf(event));
  return (
    <a class="plain" href={`/tournament/${event.id}`}>
      <b class="pace">{timeControl(event.clock)}</b>
      <span class="what">
        <b>
          {event.private && <Icon name="lock" label={shared.private} />} {event.fullName}
        </b>
        <small>
          {[event.armageddon ? `${system} Armageddon` : system, ...startFacts(event)].join(" · ")} ·{" "}
          {shared.players({ n: event.nbPlayers })} · {when}
        </small>
      </span>
      {event.winner && (
        <span class="winner">
          <Icon name="trophy" /> {event.teamWinner?.name ?? fullName(event.winner)}
          {event.winner.byLot && ` (${shared.byLot})`}
        </span>
      )}
      <Icon name="next" />
    </a>
  );
}
