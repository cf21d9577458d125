import "./teams.css";
import { useState } from "preact/hooks";
import { askToSignIn } from "../account/SignIn";
import type { FoundTeams, TeamDetails } from "../net/contract";
import { useLoad, useThrottled } from "../net/hooks";
import { get } from "../net/http";
import { navigate, useTitle } from "../shell/navigation";
import { site } from "../site/site";
import { Pending } from "../ui/Empty";
import { Icon, IconButton } from "../ui/Icon";
import { Crest } from "./Badge";
import { admission } from "./Joining";
import { Settings } from "./Settings";
import { searchPath, useMyTeams } from "./team";
import { t } from "./text";

export default function TeamsPage() {
  useTitle(t.title);
  const [isCreating, setCreating] = useState(false);
  const mine = useMyTeams();
  return (
    <div class="stack narrow teams">
      <div class="spread">
        <h1>{t.title}</h1>
        {site.value.may.createTeams && (
          <button type="button" class="primary" onClick={() => askToSignIn().then(setCreating)}>
            <Icon name="plus" /> {t.new}
          </button>
        )}
      </div>
      <p class="soft">{t.lead}</p>
      {mine && mine.length > 0 && (
        <section class="card">
          <h2>{t.mine}</h2>
          <TeamList teams={mine} />
        </section>
      )}
      <Directory />
      {isCreating && (
        <Settings
          onSaved={({ id }) => navigate(`/team/${id}`)}
          onClose={() => setCreating(false)}
        />
      )}
    </div>
  );
}

function Directory() {
  const [query, setQuery] = useState({ text: "", page: 1 });
  const { text, page } = useThrottled(query, 250);
  const { data, error } = useLoad("teams", () => get<FoundTeams>(searchPath(text, page)), [
    text,
    page,
  ]);
  const turn = (to: number | null) => () => to && setQuery({ text, page: to });
  return (
    <section class="card stack">
      <div class="spread">
        <h2>{t.all}</h2>
        <input
          type="search"
          aria-label={t.search}
          placeholder={t.search}
          maxLength={100}
          onInput={(event) => setQuery({ text: event.currentTarget.value.trim(), page: 1 })}
        />
      </div>
      {!data ? (
        <Pending error={error} />
      ) : data.currentPageResults.length > 0 ? (
        <TeamList teams={data.currentPageResults} />
      ) : (
        <p class="soft" role="status">
          {text ? t.noneFound : t.noneYet}
        </p>
      )}
      {data && data.nbPages > 1 && (
        <div class="row pager soft">
          <IconButton name="previous" label={t.previousPage} onClick={turn(data.previousPage)} />
          <span aria-live="polite">{t.page({ page, n: data.nbPages })}</span>
          <IconButton name="next" label={t.nextPage} onClick={turn(data.nextPage)} />
        </div>
      )}
    </section>
  );
}

function TeamList({ teams }: { teams: TeamDetails[] }) {
  return (
    <ul class="list">
      {teams.map((team) => (
        <li key={team.id}>
          <a class="plain" href={`/team/${team.id}`}>
            <Crest {...team} />
            <span class="against">
              <b>{team.name}</b>
              <small>{[t.size({ n: team.nbMembers }), ...admission(team)].join(" · ")}</small>
            </span>
            <Icon name="next" />
          </a>
        </li>
      ))}
    </ul>
  );
}
