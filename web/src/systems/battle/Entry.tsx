import { useState } from "preact/hooks";
import { askToSignIn } from "../../account/SignIn";
import type { TeamDetails } from "../../net/contract";
import { post, Refusal } from "../../net/http";
import { Badge } from "../../teams/Badge";
import { JoinFields, joinTeam } from "../../teams/Joining";
import { useChangingTeam, useMyTeams } from "../../teams/team";
import { t as teams } from "../../teams/text";
import { CodeField, Entry as SharedEntry } from "../../tournament/Entry";
import type { Tournament } from "../../tournament/useTournament";
import { Dialog } from "../../ui/Dialog";
import { Pending } from "../../ui/Empty";
import { Form, Select, type Values } from "../../ui/Form";
import { side, sides } from "./battle";
import { t } from "./text";

export function Entry({ tournament }: { tournament: Tournament }) {
  const { head, me } = tournament;
  const [isChoosing, setChoosing] = useState(false);
  const close = () => setChoosing(false);
  return (
    <>
      <SharedEntry tournament={tournament} firstJoin={() => askToSignIn().then(setChoosing)} />
      {me?.entered && me.team && (
        <p class="row soft">
          {t.playingFor} <Badge {...side(head, me.team)} />
        </p>
      )}
      {isChoosing && (
        <Dialog title={t.choose} onClose={close}>
          <Choice tournament={tournament} onJoined={close} />
        </Dialog>
      )}
    </>
  );
}

/** Someone in none of the teams joins one on the way. */
function Choice({ tournament, onJoined }: { tournament: Tournament; onJoined: () => void }) {
  const { head, details, isOrganiser } = tournament;
  const mine = useMyTeams()?.map(({ id }) => id);
  const isMine = (id: string) => Boolean(mine?.includes(id));
  const options = sides(head)
    .sort((a, b) => Number(isMine(b.id)) - Number(isMine(a.id)))
    .map(({ id, name }): [string, string] => [id, isMine(id) ? t.yours({ name }) : name]);
  const [chosen, setChosen] = useState<string>();
  const { data: team, error, reload } = useChangingTeam(mine && (chosen ?? options[0]?.[0]));
  if (!mine) return <Pending />;

  async function enter(entered: Values) {
    if (!team) return;
    if (!team.joined && !(await joinTeam(team, entered).finally(reload))) return;
    const password = entered.password ?? details?.organiser?.password;
    await post(`/api/tournament/${head.id}/join`, { team: team.id, password }).catch((refusal) => {
      throw refusal.code === "wrongPassword" ? new Refusal("", "wrongCode") : refusal;
    });
    onJoined();
  }
  return (
    <Form submit={enter}>
      <Select name="team" label={t.team} hint={t.fixed} options={options} onChange={setChosen} />
      {head.conditions.password && !isOrganiser && !tournament.me?.invited && <CodeField />}
      {team ? <Ending key={team.id} team={team} /> : <Pending error={error} />}
    </Form>
  );
}

function Ending({ team }: { team: TeamDetails }) {
  if (team.requested) {
    return (
      <p class="note" role="status">
        {teams.asked}
      </p>
    );
  }
  return (
    <>
      {!team.joined && <JoinFields team={team} />}
      <button type="submit" class="primary">
        {team.joined ? t.play : team.open ? t.joinAndPlay : teams.ask}
      </button>
    </>
  );
}
