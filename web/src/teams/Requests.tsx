import type { TeamApplicant, TeamDetails } from "../net/contract";
import { useGet } from "../net/hooks";
import { post } from "../net/http";
import { Action } from "../ui/Action";
import { t } from "./text";

export function Requests({ team, reload }: { team: TeamDetails; reload: () => void }) {
  const api = `/api/team/${team.id}`;
  const waiting = useGet<TeamApplicant[]>(`${api}/requests`, [team]).data ?? [];
  const barred = useGet<TeamApplicant[]>(`${api}/requests?declined=true`, [team]).data ?? [];
  if (waiting.length + barred.length === 0) return null;

  const list = (requests: TeamApplicant[], answers: ("accept" | "decline")[]) => (
    <ul class="list">
      {requests.map(({ request, user }) => (
        <li key={user.id}>
          <div>
            <span class="against">
              <a class="plain" href={`/@/${user.username}`}>
                <b>{user.username}</b>
              </a>
              <small class="words">{request.message}</small>
            </span>
            {answers.map((answer) => (
              <Action
                key={answer}
                run={() => post(`${api}/request/${user.id}/${answer}`).then(reload)}
              >
                {t[answer]} <span class="sr-only">{user.username}</span>
              </Action>
            ))}
          </div>
        </li>
      ))}
    </ul>
  );
  return (
    <section class="card stack">
      <h2>{t.requests}</h2>
      {waiting.length > 0 && list(waiting, ["accept", "decline"])}
      {barred.length > 0 && (
        <details>
          <summary>{t.barred({ n: barred.length })}</summary>
          {list(barred, ["accept"])}
        </details>
      )}
    </section>
  );
}
