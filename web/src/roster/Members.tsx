import { useState } from "preact/hooks";
import type { ListedMember } from "../net/contract";
import { post } from "../net/http";
import { complain } from "../shell/notices";
import { Action } from "../ui/Action";
import { makeCards } from "./Cards";
import { Name, Rating, useFirstRows } from "./cells";
import { MemberDialog } from "./MemberDialog";
import { memberPath } from "./member";
import { t } from "./text";

const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export function Members({ members, reload }: { members: ListedMember[]; reload: () => void }) {
  const [term, setTerm] = useState("");
  const [opened, setOpened] = useState<ListedMember>();
  const found = members.filter(({ name, username }) => plain(`${name} ${username}`).includes(term));
  const [rows, more] = useFirstRows(found);
  const count = (test: (member: ListedMember) => boolean) => members.filter(test).length;
  const locked = count(({ hasCard, hasSignedIn }) => !hasCard && !hasSignedIn);
  const [paidUp, paid] = [count((each) => each.member), count((each) => each.paid)];
  return (
    <section class="card stack">
      <div class="spread">
        <h2>{t.members}</h2>
        <input
          type="search"
          aria-label={t.search}
          placeholder={t.search}
          onInput={(event) => setTerm(plain(event.currentTarget.value.trim()))}
        />
      </div>
      <p class="soft">{t.tally({ n: members.length, members: paidUp, paid })}</p>
      {locked > 0 && (
        <div class="note row cardless">
          {t.needCards({ n: locked })}
          <Action class="primary" run={() => makeCards().finally(reload)}>
            {t.makeCards}
          </Action>
        </div>
      )}
      <table class="people" aria-label={t.members}>
        <thead>
          <tr>
            <th>{t.name}</th>
            <th>{t.rating}</th>
            <th class="tick">{t.member}</th>
            <th class="tick">{t.paid}</th>
            <th class="wide-only">{t.access}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.username}>
              <th scope="row">
                <button type="button" title={t.edit(row)} onClick={() => setOpened(row)}>
                  <Name member={row} />
                </button>
              </th>
              <Rating member={row} />
              <Tick member={row} field="member" label={t.isMember(row)} reload={reload} />
              <Tick member={row} field="paid" label={t.hasPaid(row)} reload={reload} />
              <td class="soft wide-only">
                {row.hasSignedIn ? t.signedIn : row.hasCard ? t.hasCard : t.noCard}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {found.length === 0 && <p class="soft">{t.nobodyFound}</p>}
      {more}
      {opened && (
        <MemberDialog member={opened} reload={reload} close={() => setOpened(undefined)} />
      )}
    </section>
  );
}

interface TickProps {
  member: ListedMember;
  field: "member" | "paid";
  label: string;
  reload: () => void;
}

function Tick({ member, field, label, reload }: TickProps) {
  // What was ticked stands until the list is loaded again, or the server refuses it.
  const [ticked, setTicked] = useState<{ over: ListedMember; value: boolean }>();
  function tick(value: boolean) {
    setTicked({ over: member, value });
    post(memberPath(member), { [field]: value }).then(reload, (refusal) => {
      setTicked(undefined);
      complain(refusal);
    });
  }
  return (
    <td class="tick">
      <input
        type="checkbox"
        aria-label={label}
        checked={ticked?.over === member ? ticked.value : member[field]}
        onChange={(event) => tick(event.currentTarget.checked)}
      />
    </td>
  );
}
