import "./home.css";
import "../site/site.css";
import { useState } from "preact/hooks";
import { account } from "../account/session";
import { fullName } from "../arbiter/fixture";
import { dateTime, duration, timeControl } from "../i18n/format";
import { texts } from "../i18n/texts";
import type { Listing, TournamentLists } from "../net/contract";
import { useLoad, usePolling, useServerNow } from "../net/hooks";
import { get } from "../net/http";
import { QuickPairing } from "../pool/QuickPairing";
import { useTitle } from "../shell/navigation";
import { site } from "../site/site";
import { startFacts } from "../starts/text";
import { systemName, systemOf } from "../systems";
import { t as shared } from "../tournament/text";
import { Pending } from "../ui/Empty";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/Lazy";
import { Linked } from "../ui/Linked";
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
  official: ["Official events", "Tournois officiels"],
  houseRules: ["House rules", "Règlement"],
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

const SetUp = lazy(() => import("../site/SetUp"));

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
  const { name, logo, welcome, rules, may, isSetUp } = site.value;
  const all = STAGES.flatMap((stage) => data?.[stage].map((event) => ({ event, stage })) ?? []);
  const sections = (["official", ...STAGES] as const)
    .map((title) => ({
      title,
      lines: all.filter(({ event, stage }) => title === (event.official ? "official" : stage)),
    }))
    .filter(({ lines }) => lines.length > 0);
  return (
    <div class="home stack">
      {account.value?.admin && !account.value.hasPassword && (
        <p class="note">
          {t.noPassword} <a href="/account">{t.choosePassword}</a>
        </p>
      )}
      {account.value?.admin && !isSetUp && <SetUp />}
      <section class="welcome">
        <div class="stack">
          <h1 class="house-text">{name === "Flambeau" ? t.title : name}</h1>
          <p class="soft house-text">
            <Linked text={welcome || t.lead} />
          </p>
          {rules && <a href="/house-rules">{t.houseRules}</a>}
          <div class="row">
            {may.createEvents && (
              <a class="button primary large" href="/tournament/new">
                <Icon name="plus" /> {t.create}
              </a>
            )}
            <a class="button large" href="/series">
              {t.series}
            </a>
          </div>
        </div>
        <img class={logo ? "wide-only own" : "wide-only"} src={logo ?? torch} alt="" />
      </section>
      <Invitations round={round} />
      {may.challenge && <QuickPairing />}
      {!data && <Pending error={error} />}
      {data && all.length === 0 && may.createEvents && <p class="card soft">{t.none}</p>}
      {sections.map(({ title, lines }) => (
        <section key={title} class={`card events ${title}`}>
          <h2>{t[title]}</h2>
          <ul class="list">
            {lines.map(({ event, stage }) => (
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
