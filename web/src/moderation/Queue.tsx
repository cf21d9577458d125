import { useState } from "preact/hooks";
import { dateTime } from "../i18n/format";
import type { Report } from "../net/contract";
import { useGet, usePolling } from "../net/hooks";
import { post } from "../net/http";
import { Action } from "../ui/Action";
import { Pending } from "../ui/Empty";
import { Check } from "../ui/Form";
import { Measures } from "./Sanctions";
import { t } from "./text";

const PAGE_SIZE = 50;
const RELOAD_MS = 15_000;

export function Queue() {
  const [{ closed, page }, setQuery] = useState({ closed: false, page: 1 });
  const path = `/api/reports?closed=${closed}&page=${page}`;
  const { data, error, reload } = useGet<Report[]>(path, [usePolling(RELOAD_MS)]);
  return (
    <section class="card stack">
      <h2>{t.reports}</h2>
      <Check
        name="closed"
        label={t.showClosed}
        checked={closed}
        onChange={(closed) => setQuery({ closed, page: 1 })}
      />
      {!data && <Pending error={error} />}
      {data?.length === 0 && <p class="soft">{t.noReports}</p>}
      <ul class="list">
        {data?.map((report) => (
          <li key={report.id}>
            <Line report={report} reload={reload} />
          </li>
        ))}
      </ul>
      {data?.length === PAGE_SIZE && (
        <button type="button" onClick={() => setQuery({ closed, page: page + 1 })}>
          {t.more}
        </button>
      )}
    </section>
  );
}

function Line({ report, reload }: { report: Report; reload: () => void }) {
  const { id, user, kind, by, at, text, said, tournament, game, closedBy } = report;
  const verb = closedBy ? "reopen" : "close";
  const facts = [t.by({ name: by }), dateTime(at), closedBy && t.closedBy({ name: closedBy })];
  return (
    <div class="stack">
      <div>
        <a href={`/@/${user}`}>
          <b>{user}</b>
        </a>{" "}
        <span class="chip">{t[kind]}</span>
        <p class="soft">
          <small>{facts.filter(Boolean).join(" · ")}</small>
        </p>
      </div>
      {text && <p class="house-text">{text}</p>}
      {said.length > 0 && <p class="note house-text">{said.join("\n")}</p>}
      {!closedBy && <Measures name={user} onChange={reload} />}
      <div class="row">
        <Action run={() => post(`/api/report/${id}/${verb}`).then(reload)}>{t[verb]}</Action>
        {tournament && <a href={`/tournament/${tournament}`}>{t.tournament}</a>}
        {game && <a href={`/game/${game}`}>{t.game}</a>}
      </div>
    </div>
  );
}
