import "./series.css";
import "../ratings/ratings.css";
import "../systems/rounds/print.css";
import { useState } from "preact/hooks";
import { account } from "../account/session";
import { fullName } from "../arbiter/fixture";
import { explain } from "../i18n/errors";
import { dateTime } from "../i18n/format";
import type { SeriesPage as Series } from "../net/contract";
import { useGet, usePolling } from "../net/hooks";
import { post, remove } from "../net/http";
import { navigate, useTitle } from "../shell/navigation";
import { Action } from "../ui/Action";
import { Copyable } from "../ui/Copyable";
import { Dialog } from "../ui/Dialog";
import { Pending } from "../ui/Empty";
import { Icon } from "../ui/Icon";
import { Linked } from "../ui/Linked";
import { Dates } from "./Dates";
import { Table, Title } from "./Table";
import { t } from "./text";

const RELOAD_MS = 20_000;

export default function SeriesPage({ id }: { id: string }) {
  const api = `/api/series/${id}`;
  const { data, error, reload } = useGet<Series>(api, [usePolling(RELOAD_MS), account.value?.id]);
  const [showsFeed, setShowsFeed] = useState(false);
  useTitle(data?.name);
  if (!data) return <Pending error={error} />;
  return (
    <div class="stack narrow">
      <Title series={data} />
      {data.description && (
        <p class="season-words">
          <Linked text={data.description} />
        </p>
      )}
      <div class="row on-screen">
        <button type="button" onClick={() => setShowsFeed(true)}>
          {t.calendar}
        </button>
        <a class="button" href={`/series/${id}/projector`}>
          <Icon name="screen" /> {t.projector}
        </a>
        <a class="button" href={`${api}/standing.csv`} download>
          <Icon name="download" /> CSV
        </a>
        <button type="button" onClick={() => print()}>
          {t.print}
        </button>
      </div>
      <section class="card stack">
        <h2>{t.table}</h2>
        <Table series={data} lines={data.standing} />
      </section>
      {data.organiser && <Organiser series={data} reload={reload} />}
      {!data.organiser && account.value?.moderator && <Delete id={id} />}
      {data.schedule[0] && <Dates series={data} reload={reload} />}
      {data.events[0] && <Events series={data} />}
      {showsFeed && (
        <Dialog title={t.calendar} onClose={() => setShowsFeed(false)}>
          {!data.private && (
            <Copyable label={t.feed} value={`${location.origin}${api}/calendar.ics`} />
          )}
          <a class="button" href={`${api}/calendar.ics`} download>
            <Icon name="download" /> {t.download}
          </a>
        </Dialog>
      )}
    </div>
  );
}

function Events({ series }: { series: Series }) {
  const dated = new Set(series.schedule.map((date) => date.tournament));
  const events = series.events.filter(({ id }) => !dated.has(id));
  if (events.length === 0) return null;
  return (
    <section class="card stack">
      <h2>{t.events}</h2>
      <ul class="list">
        {events.map((event) => (
          <li key={event.id}>
            <a class="plain spread" href={`/tournament/${event.id}`}>
              <span class="two-lines">
                {event.fullName}
                <small>{dateTime(event.startsAt)}</small>
              </span>
              {event.winner && (
                <span>
                  <Icon name="trophy" /> {fullName(event.winner)}
                </span>
              )}
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Organiser({ series, reload }: { series: Series; reload: () => void }) {
  const { id, finished, organiser } = series;
  const api = `/api/series/${id}`;
  const turn = () => post(api, { finished: !finished }).then(reload);
  const problem = organiser?.problem && { ...organiser.problem, message: organiser.problem.error };
  return (
    <section class="card stack on-screen">
      <h2>{t.organiser}</h2>
      {problem && <p class="problem">{t.problem({ why: explain(problem) })}</p>}
      <div class="row">
        <a class="button" href={`/series/${id}/edit`}>
          {t.edit}
        </a>
        {!finished && (
          <a class="button" href={`/tournament/new?series=${id}`}>
            {t.addEvent}
          </a>
        )}
        {series.standing[1] && (
          <a class="button" href="/tournament/new?system=knockout">
            {t.cup}
          </a>
        )}
        <Action run={turn} confirm={finished ? undefined : t.endConfirm}>
          {finished ? t.reopen : t.end}
        </Action>
        {finished && (
          <a class="button" href={`/series/new?after=${id}`}>
            {t.nextSeason}
          </a>
        )}
        <Delete id={id} />
      </div>
    </section>
  );
}

function Delete({ id }: { id: string }) {
  const run = () => remove(`/api/series/${id}`).then(() => navigate("/series"));
  return (
    <Action class="on-screen" confirm={t.removeConfirm} run={run}>
      {t.remove}
    </Action>
  );
}
