import { useState } from "preact/hooks";
import type { Profile, TeamDetails } from "../net/contract";
import { useLoad } from "../net/hooks";
import { getLines, post, remove } from "../net/http";
import { Action } from "../ui/Action";
import { Dialog } from "../ui/Dialog";
import { Pending } from "../ui/Empty";
import { Form } from "../ui/Form";
import { PlayerName } from "../ui/PlayerName";
import { t } from "./text";

const SHOWN = 50;

interface Props {
  team: TeamDetails;
  mayLead: boolean;
  reload: () => void;
}

export function Members({ team, mayLead, reload }: Props) {
  const api = `/api/team/${team.id}`;
  const { data, error } = useLoad(`${api}/users`, getLines<Profile>, [team.nbMembers, team.joined]);
  const [term, setTerm] = useState("");
  const [opened, setOpened] = useState<Profile>();
  const leads = (user: Profile) => team.leaders.some(({ name }) => name === user.username);
  const found = (data ?? [])
    .filter(({ id }) => id.includes(term))
    .sort((a, b) => Number(leads(b)) - Number(leads(a)));
  const close = () => setOpened(undefined);
  const change = (request: Promise<unknown>) => request.then(reload).then(close);
  return (
    <section class="card">
      <div class="spread">
        <h2>{t.members}</h2>
        {(team.nbMembers > SHOWN || term) && (
          <input
            type="search"
            aria-label={t.findMember}
            placeholder={t.findMember}
            onInput={(event) => setTerm(event.currentTarget.value.trim().toLowerCase())}
          />
        )}
      </div>
      {!data && <Pending error={error} />}
      <ul class="list">
        {found.slice(0, SHOWN).map((user) => (
          <li key={user.id}>
            <div>
              <a class="plain against" href={`/@/${user.username}`}>
                <PlayerName player={{ name: user.username, title: user.title }} />
              </a>
              {leads(user) && <span class="chip hot">{t.leader}</span>}
              {mayLead && (
                <button type="button" onClick={() => setOpened(user)}>
                  {t.manage} <span class="sr-only">{user.username}</span>
                </button>
              )}
            </div>
          </li>
        ))}
      </ul>
      {found.length > SHOWN && <p class="soft">{t.others({ n: found.length - SHOWN })}</p>}
      {opened && (
        <Dialog title={opened.username} onClose={close}>
          {leads(opened) ? (
            <Form submit={() => change(remove(`${api}/leader/${opened.id}`))}>
              <button type="submit">{t.demote}</button>
            </Form>
          ) : (
            <>
              <Form submit={() => change(post(`${api}/leader/${opened.id}`))}>
                <button type="submit">{t.promote}</button>
              </Form>
              <Action confirm={t.staysOut} run={() => change(post(`${api}/kick/${opened.id}`))}>
                {t.kick}
              </Action>
            </>
          )}
        </Dialog>
      )}
    </section>
  );
}
