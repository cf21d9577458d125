import { useId } from "preact/hooks";
import { account, isTrusted } from "../account/session";
import { texts } from "../i18n/texts";
import type { ListedMember } from "../net/contract";
import { useGet } from "../net/hooks";
import { announce } from "../shell/notices";
import { Action } from "../ui/Action";
import { Form, type Values } from "../ui/Form";
import { enterOrInvite } from "./Invited";

const t = texts({
  enterRoster: ["Enter the whole roster", "Inscrire toute la liste des membres"],
  empty: ["The roster is empty.", "La liste des membres est vide."],
  roster: ["Members and import", "Membres et importation"],
  who: ["Username, or name on the roster", "Pseudo, ou nom sur la liste des membres"],
  enter: ["Enter", "Inscrire"],
  invite: ["Invite", "Inviter"],
  inviteRoster: ["Invite the whole roster", "Inviter toute la liste des membres"],
  entered: ["{name} is entered.", "Inscription de {name} enregistrée."],
});

/** Where an organiser enters one person, or the whole roster. */
export function Door({ tournament, players }: { tournament: string; players: { name: string }[] }) {
  const api = `/api/tournament/${tournament}`;
  const id = useId();
  const isAdmin = account.value?.admin;
  const roster = useGet<ListedMember[]>(isAdmin ? "/api/roster" : undefined);
  const entered = new Set(players.map((player) => player.name));
  const others = roster.data?.filter(({ username }) => !entered.has(username)) ?? [];
  async function enter({ who }: Values, form: HTMLFormElement) {
    const typed = String(who).trim();
    const [member, namesake] = others.filter(
      ({ name }) => name.localeCompare(typed, undefined, { sensitivity: "base" }) === 0,
    );
    const name = member && !namesake ? member.username : typed;
    const isInvited = await enterOrInvite(`${api}/player/${encodeURIComponent(name)}`);
    if (!isInvited) announce(t.entered({ name }));
    form.reset();
  }
  return (
    <div class="stack on-screen">
      <div class="row">
        {roster.data?.length === 0 ? (
          <span class="soft">{t.empty}</span>
        ) : (
          <Action
            class={players.length === 0 ? "primary" : undefined}
            run={() => enterOrInvite(`${api}/players`, { roster: true })}
          >
            {isTrusted() ? t.enterRoster : t.inviteRoster}
          </Action>
        )}
        {isAdmin && <a href="/roster">{t.roster}</a>}
      </div>
      <Form class="inline" submit={enter}>
        <div class="field">
          <label for={id}>{t.who}</label>
          <input id={id} name="who" list={`${id}-members`} required autocomplete="off" />
          <datalist id={`${id}-members`}>
            {others.map(({ username, name }) => (
              <option key={username} value={username} label={name} />
            ))}
          </datalist>
        </div>
        <button type="submit">{isTrusted() ? t.enter : t.invite}</button>
      </Form>
    </div>
  );
}
