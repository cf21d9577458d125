import { useId } from "preact/hooks";
import { account } from "../account/session";
import { texts } from "../i18n/texts";
import { useGet } from "../net/hooks";
import { post } from "../net/http";
import { announce } from "../shell/notices";
import { Action } from "../ui/Action";
import { Form, type Values } from "../ui/Form";

const t = texts({
  enterRoster: ["Enter the whole roster", "Inscrire toute la liste des membres"],
  empty: ["The roster is empty.", "La liste des membres est vide."],
  roster: ["Members and import", "Membres et importation"],
  who: ["Username, or name on the roster", "Pseudo, ou nom sur la liste des membres"],
  enter: ["Enter", "Inscrire"],
  entered: ["{name} is entered.", "Inscription de {name} enregistrée."],
});

/** Where an organiser enters one person, or the whole roster. */
export function Door({ tournament, players }: { tournament: string; players: { name: string }[] }) {
  const api = `/api/tournament/${tournament}`;
  const id = useId();
  const isAdmin = account.value?.admin;
  const roster = useGet<{ username: string; name: string }[]>(isAdmin ? "/api/roster" : undefined);
  const entered = new Set(players.map((player) => player.name));
  const others = roster.data?.filter(({ username }) => !entered.has(username)) ?? [];
  async function enter({ who }: Values, form: HTMLFormElement) {
    const typed = String(who).trim();
    const [member, namesake] = others.filter(
      ({ name }) => name.localeCompare(typed, undefined, { sensitivity: "base" }) === 0,
    );
    const name = member && !namesake ? member.username : typed;
    await post(`${api}/player/${encodeURIComponent(name)}`);
    announce(t.entered({ name }));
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
            run={() => post(`${api}/players`, { roster: true })}
          >
            {t.enterRoster}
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
        <button type="submit">{t.enter}</button>
      </Form>
    </div>
  );
}
