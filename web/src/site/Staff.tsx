import { account, loadAccount } from "../account/session";
import { texts } from "../i18n/texts";
import type { Office, StaffMember } from "../net/contract";
import { useGet } from "../net/hooks";
import { post } from "../net/http";
import { Action } from "../ui/Action";
import { Field, Form, Select, type Values } from "../ui/Form";

export const t = texts({
  title: ["Roles", "Rôles"],
  hint: [
    "Moderators answer reports, and can mute, rename, suspend and ban. Trusted arbiters enter anyone in their own tournaments, and their rulings move ratings. Admins can do everything.",
    "Les modérateurs traitent les signalements et peuvent faire taire, renommer, suspendre et bannir. Les arbitres de confiance inscrivent n’importe qui à leurs tournois, et leurs décisions comptent pour les classements. Les administrateurs peuvent tout faire.",
  ],
  username: ["Username", "Pseudo"],
  role: ["Role", "Rôle"],
  admin: ["Admin", "Administrateur"],
  moderator: ["Moderator", "Modérateur"],
  arbiter: ["Trusted arbiter", "Arbitre de confiance"],
  appoint: ["Appoint", "Nommer"],
  dismiss: ["Dismiss", "Retirer le rôle"],
  really: ["{name} will lose this role: {role}.", "{name} perdra ce rôle : {role}."],
});

const OFFICES: Office[] = ["moderator", "arbiter", "admin"];

export function Staff() {
  const { data = [], reload } = useGet<StaffMember[]>("/api/site/staff");
  async function change(name: unknown, fields: Values) {
    await post(`/api/user/${encodeURIComponent(String(name).trim())}/role`, fields);
    await loadAccount();
    if (account.value?.moderator) reload();
  }
  return (
    <section class="card stack">
      <h2>{t.title}</h2>
      <p class="soft">{t.hint}</p>
      <Form class="inline" submit={({ name, role }) => change(name, { role })}>
        <Field name="name" label={t.username} required maxLength={30} autocapitalize="off" />
        <Select name="role" label={t.role} options={OFFICES.map((role) => [role, t[role]])} />
        <button type="submit">{t.appoint}</button>
      </Form>
      <ul class="list">
        {data.flatMap(({ username: name, roles }) =>
          roles.map((role) => (
            <li key={`${name} ${role}`}>
              <div class="spread">
                <a class="plain against" href={`/@/${name}`}>
                  <b>{name}</b>
                  <small>{t[role]}</small>
                </a>
                <Action
                  confirm={t.really({ name, role: t[role] })}
                  run={() => change(name, { role, appointed: false })}
                >
                  {t.dismiss}
                </Action>
              </div>
            </li>
          )),
        )}
      </ul>
    </section>
  );
}
