import "./teams.css";
import { useState } from "preact/hooks";
import { askToSignIn } from "../account/SignIn";
import { account } from "../account/session";
import type { TeamDetails } from "../net/contract";
import { post, type Refusal } from "../net/http";
import { navigate, useTitle } from "../shell/navigation";
import { Action } from "../ui/Action";
import { Empty, Pending } from "../ui/Empty";
import { Form, type Values } from "../ui/Form";
import { Linked } from "../ui/Linked";
import { Crest } from "./Badge";
import { Events } from "./Events";
import { admission, JoinFields, joinTeam } from "./Joining";
import { Members } from "./Members";
import { Requests } from "./Requests";
import { Settings } from "./Settings";
import { iLead, useChangingTeam } from "./team";
import { t } from "./text";

export default function TeamPage({ id }: { id: string }) {
  const { data, error, reload } = useChangingTeam(id);
  if ((error as Refusal | undefined)?.code === "noSuchTeam") {
    return (
      <Empty title={t.missing}>
        <a href="/teams">{t.all}</a>
      </Empty>
    );
  }
  return data ? <Home team={data} reload={reload} /> : <Pending error={error} />;
}

interface Props {
  team: TeamDetails;
  reload: () => void;
}

function Home({ team, reload }: Props) {
  useTitle(team.name);
  const [isEditing, setEditing] = useState(false);
  const mayLead = iLead(team) || Boolean(account.value?.admin);
  return (
    <div class="stack narrow teams">
      <section class="card stack">
        <div class="team-head">
          <Crest {...team} />
          <div class="stack">
            <h1>{team.name}</h1>
            <p class="row">
              {[t.size({ n: team.nbMembers }), ...admission(team)].map((fact) => (
                <span key={fact} class="chip">
                  {fact}
                </span>
              ))}
              <a href={`/ratings?team=${team.id}`}>{t.ratings}</a>
            </p>
          </div>
        </div>
        {team.description && (
          <p class="words">
            <Linked text={team.description} />
          </p>
        )}
        <p role="status" class={team.joined || team.requested ? "soft" : "sr-only"}>
          {team.joined ? t.youAreIn : team.requested && t.asked}
        </p>
        {!team.joined && !team.requested && <Join team={team} reload={reload} />}
        {(mayLead || team.joined || team.requested) && (
          <div class="row">
            {mayLead && (
              <button type="button" onClick={() => setEditing(true)}>
                {t.settings}
              </button>
            )}
            {(team.joined || team.requested) && <Leave team={team} reload={reload} />}
          </div>
        )}
      </section>
      {mayLead && <Requests team={team} reload={reload} />}
      <Events team={team} mayLead={mayLead} />
      <Members team={team} mayLead={mayLead} reload={reload} />
      {isEditing && <Settings team={team} onSaved={reload} onClose={() => setEditing(false)} />}
    </div>
  );
}

function Join({ team, reload }: Props) {
  async function join(entered: Values) {
    if (await askToSignIn()) await joinTeam(team, entered).then(reload);
  }
  return (
    <Form submit={join}>
      <JoinFields team={team} />
      <div class="row">
        <button type="submit" class="primary">
          {team.open ? t.join : t.ask}
        </button>
      </div>
    </Form>
  );
}

function Leave({ team, reload }: Props) {
  const closes = team.joined && team.nbMembers === 1;
  const leave = () =>
    post(`/team/${team.id}/quit`).then(closes ? () => navigate("/teams") : reload);
  if (!team.joined) return <Action run={leave}>{t.takeBack}</Action>;
  return (
    <Action confirm={closes ? t.closes : t.reallyLeave} run={leave}>
      {t.leave}
    </Action>
  );
}
