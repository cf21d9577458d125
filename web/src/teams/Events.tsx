import { dateTime, timeControl } from "../i18n/format";
import type { Listing, TeamDetails } from "../net/contract";
import { useLoad, usePolling } from "../net/hooks";
import { getLines } from "../net/http";
import { systemName, systemOf } from "../systems";
import { Pending } from "../ui/Empty";
import { Icon } from "../ui/Icon";
import { t } from "./text";

const RELOAD_MS = 15_000;

export function Events({ team, mayLead }: { team: TeamDetails; mayLead: boolean }) {
  const { data, error } = useLoad(`/api/team/${team.id}/tournaments?max=20`, getLines<Listing>, [
    team.joined,
    usePolling(RELOAD_MS),
  ]);
  return (
    <section class="card stack">
      <h2>{t.tournaments}</h2>
      {!data && <Pending error={error} />}
      {data?.length === 0 && <p class="soft">{t.noTournament}</p>}
      {data && data.length > 0 && (
        <ul class="list">
          {data.map((event) => (
            <li key={event.id}>
              <EventLine event={event} />
            </li>
          ))}
        </ul>
      )}
      {mayLead && (
        <div class="row">
          <a class="button" href={`/tournament/new?system=battle&team=${team.id}`}>
            <Icon name="plus" /> {t.newBattle}
          </a>
          <a class="button" href={`/tournament/new?team=${team.id}`}>
            <Icon name="plus" /> {t.newTournament}
          </a>
        </div>
      )}
    </section>
  );
}

function EventLine({ event }: { event: Listing }) {
  const winner = event.teamWinner ?? event.winner;
  return (
    <a class="plain" href={`/tournament/${event.id}`}>
      <span class="chip hot">{timeControl(event.clock)}</span>
      <span class="against">
        <b>{event.fullName}</b>
        <small>
          {systemName(systemOf(event))} · {dateTime(event.startsAt)}
        </small>
        {winner && (
          <small>
            <Icon name="trophy" /> {winner.name}
          </small>
        )}
      </span>
      <Icon name="next" />
    </a>
  );
}
