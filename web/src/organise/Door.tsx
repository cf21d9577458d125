import { useId, useState } from "preact/hooks";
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
  which: [
    "Several members have this name. Which one?",
    "Plusieurs membres portent ce nom. Lequel ?",
  ],
  entered: ["{name} is entered.", "Inscription de {name} enregistrée."],
});

/** Where an organiser enters one person, or the whole roster. */
export function Door({ tournament, players }: { tournament: string; players: { name: string }[] }) {
  const api = `/api/tournament/${tournament}`;
  const id = useId();
  const [namesakes, setNamesakes] = useState<ListedMember[]>([]);
  const isAdmin = account.value?.admin;
  const roster = useGet<ListedMember[]>(isAdmin ? "/api/roster" : undefined);
  const entered = new Set(players.map((player) => player.name));
  const others = roster.data?.filter(({ username }) => !entered.has(username)) ?? [];
  async function enter({ who }: Values, form: HTMLFormElement) {
    const typed = String(who).trim();
    const found = (roster.data ?? []).filter(({ name }) => isSame(name, typed));
    if (found.length > 1) return setNamesakes(found);
    await enterOne(found[0]?.username ?? typed);
    form.reset();
  }
  async function enterOne(name: string) {
    const isInvited = await enterOrInvite(`${api}/player/${encodeURIComponent(name)}`);
    if (!isInvited) announce(t.entered({ name }));
    setNamesakes([]);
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
            {others.map((member) => (
              <option key={member.username} value={member.username} label={described(member)} />
            ))}
          </datalist>
        </div>
        <button type="submit">{isTrusted() ? t.enter : t.invite}</button>
      </Form>
      {namesakes.length > 0 && (
        <fieldset class="row">
          <legend>{t.which}</legend>
          {namesakes.map((member) => (
            <Action
              key={member.username}
              disabled={entered.has(member.username)}
              run={() => enterOne(member.username)}
            >
              {described(member)} · {member.username}
            </Action>
          ))}
        </fieldset>
      )}
    </div>
  );
}

function isSame(one: string, other: string): boolean {
  return one.localeCompare(other, undefined, { sensitivity: "base" }) === 0;
}

/** With what tells namesakes apart. */
function described({ name, number, birthDate, rating }: ListedMember): string {
  return [name, number && `#${number}`, birthDate?.slice(0, 4), rating].filter(Boolean).join(" · ");
}
