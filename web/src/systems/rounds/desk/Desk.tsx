import { useId } from "preact/hooks";
import { account } from "../../../account/session";
import { fullName } from "../../../arbiter/fixture";
import { useGet } from "../../../net/hooks";
import { post } from "../../../net/http";
import type { Head } from "../../../net/types";
import { announce } from "../../../shell/notices";
import { Action } from "../../../ui/Action";
import { Form, type Values } from "../../../ui/Form";
import { isLastRoundPaired, type Line } from "../documents";
import { Name } from "../Name";
import { money } from "../notation";
import { Status } from "../Tables";
import { t as rounds, views } from "../text";
import { opened } from "../view";
import { Tick } from "./Tick";
import { source, t } from "./text";

interface Props {
  head: Head;
  lines: Line[];
}

/** The organiser's list of entrants, by name, with their fees and ratings. */
export function Desk({ head, lines }: Props) {
  const entrants = lines
    .filter((line) => !line.removed)
    .sort((a, b) => fullName(a).localeCompare(fullName(b)));
  const unpaid = entrants.filter((line) => line.unpaid);
  const paid = entrants.length - unpaid.length;
  const isOpen = head.system === "swiss" ? !isLastRoundPaired(head) : !head.round;
  const tick = (name: string, paid: boolean) =>
    post(`/api/tournament/${head.id}/player/${name}/fee`, { paid });
  async function tickAll() {
    for (const { name } of unpaid) await tick(name, true);
  }
  return (
    <>
      <div class="spread wrapping">
        <h2>{views.desk}</h2>
        <small>{t.limit({ n: entrants.length, most: head.maxPlayers ?? 0 })}</small>
      </div>
      {isOpen && <Door head={head} lines={lines} />}
      {Boolean(head.entryFee) && entrants.length > 0 && (
        <div class="spread wrapping">
          <p>
            {t.collected({
              paid,
              n: entrants.length,
              amount: money(paid * (head.entryFee ?? 0), head),
            })}
          </p>
          {unpaid.length > 0 && (
            <Action class="on-screen" run={tickAll}>
              {t.tickAll}
            </Action>
          )}
        </div>
      )}
      {entrants.length > 0 && (
        <table class="desk" aria-label={views.desk}>
          <thead>
            <tr>
              {Boolean(head.entryFee) && <th class="no">{t.paid}</th>}
              <th>{rounds.player}</th>
              <th>{t.pairingRating}</th>
              <td class="no" />
            </tr>
          </thead>
          <tbody>
            {entrants.map((line) => (
              <tr key={line.name}>
                {Boolean(head.entryFee) && (
                  <td class="no">
                    <Tick
                      bare
                      label={t.paidBy({ name: fullName(line) })}
                      checked={!line.unpaid}
                      set={(paid) => tick(line.name, paid)}
                    />
                  </td>
                )}
                <th scope="row">
                  <Name person={line} /> <Status line={line} />{" "}
                  {Boolean(line.byes?.length) && (
                    <small>{t.byesIn({ rounds: line.byes?.join(", ") ?? "" })}</small>
                  )}
                </th>
                <td>
                  {line.pairingRating} <small>{source(line.ratingSource)}</small>
                </td>
                <td class="no">
                  <button
                    type="button"
                    class="icon on-screen"
                    aria-label={t.manage({ name: fullName(line) })}
                    onClick={() => (opened.value = line.name)}
                  >
                    …
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}

function Door({ head, lines }: Props) {
  const api = `/api/tournament/${head.id}`;
  const id = useId();
  const isAdmin = account.value?.admin;
  const roster = useGet<{ username: string; name: string }[]>(isAdmin ? "/api/roster" : undefined);
  const entered = new Set(lines.map((line) => line.name));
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
        <Action
          class={lines.length === 0 ? "primary" : undefined}
          run={() => post(`${api}/players`, { roster: true })}
        >
          {t.enterRoster}
        </Action>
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
      {Boolean(head.round) && <small>{t.late}</small>}
    </div>
  );
}
