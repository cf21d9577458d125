import { account, isMe } from "../account/session";
import { dateTime, timeControl } from "../i18n/format";
import { texts } from "../i18n/texts";
import type { Invitation } from "../net/contract";
import { useGet } from "../net/hooks";
import { post } from "../net/http";
import { navigate } from "../shell/navigation";
import { t as shared } from "../tournament/Invitation";
import { Action } from "../ui/Action";

const t = texts({ title: ["Invitations", "Invitations"] });

export function Invitations({ round }: { round: number }) {
  const path = account.value ? "/api/account/invitations" : undefined;
  const { data, reload } = useGet<{ invitations: Invitation[] }>(path, [round]);
  if (!data?.invitations.length) return null;
  return (
    <section class="card invitations">
      <h2>{t.title}</h2>
      <ul class="list">
        {data.invitations.map((invitation) => (
          <li key={`${invitation.tournament.id} ${invitation.name}`}>
            <Line {...invitation} reload={reload} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function Line({ name, tournament, reload }: Invitation & { reload: () => void }) {
  const { id, createdBy: by } = tournament;
  const page = `/tournament/${id}`;
  const api = isMe(name) ? `/api${page}` : `/api${page}/player/${name}`;
  async function accept() {
    if (!isMe(name)) return post(api).then(reload);
    // A battle's page asks for a team first.
    if (!tournament.teamBattle) await post(`${api}/join`);
    navigate(page);
  }
  const title = <b>{tournament.fullName}</b>;
  return (
    <div class="row">
      <span class="against">
        {isMe(name) || !tournament.private ? <a href={page}>{title}</a> : title}
        <small>
          {isMe(name) ? shared.invitesYou({ by }) : shared.invitesBot({ by, name })}{" "}
          {timeControl(tournament.clock)} · {dateTime(tournament.startsAt)}
        </small>
      </span>
      <Action class="primary" run={accept}>
        {shared.accept}
      </Action>
      <Action run={() => post(`${api}/withdraw`).then(reload)}>{shared.decline}</Action>
    </div>
  );
}
