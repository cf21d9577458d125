import { useState } from "preact/hooks";
import { dateTime } from "../i18n/format";
import { texts, word } from "../i18n/texts";
import type { AuditLine } from "../net/contract";
import { useGet } from "../net/hooks";
import { Pending } from "../ui/Empty";
import { Field, Form } from "../ui/Form";

const PAGE_SIZE = 50;

export const t = texts({
  title: ["Audit log", "Journal"],
  username: ["By or about", "Par ou sur"],
  filter: ["Filter", "Filtrer"],
  none: ["Nothing is recorded here.", "Rien n’est consigné ici."],
  older: ["Older", "Plus ancien"],
  newer: ["Newer", "Plus récent"],
  commandLine: ["Command line", "Ligne de commande"],
  tournament: ["tournament", "tournoi"],
});

const powers = texts({
  admin: ["admin", "administrateur"],
  moderator: ["moderator", "modérateur"],
  arbiter: ["trusted arbiter", "arbitre de confiance"],
  organiser: ["organiser", "organisateur"],
  coOrganiser: ["co-organiser", "coorganisateur"],
  teamLeader: ["team leader", "responsable d’équipe"],
});

/** By the last word of the route. Any other is shown as it is spelled. */
const deeds = texts({
  site: ["Site’s settings", "Réglages du site"],
  logo: ["Logo", "Logo"],
  invitations: ["Invitation link", "Lien d’invitation"],
  providers: ["Way to sign in", "Moyen de connexion"],
  role: ["Role", "Rôle"],
  arbiter: ["Role", "Rôle"],
  organiser: ["Co-organiser", "Coorganisateur"],
  "reset-password": ["Password reset", "Mot de passe réinitialisé"],
  ban: ["Ban", "Bannissement"],
  unban: ["Ban lifted", "Bannissement levé"],
  suspend: ["Suspension", "Suspension"],
  unsuspend: ["Suspension lifted", "Suspension levée"],
  mute: ["Mute", "Mise en sourdine"],
  unmute: ["Mute lifted", "Parole rendue"],
  rename: ["New username", "Nouveau pseudo"],
  delete: ["Account deleted", "Compte supprimé"],
  close: ["Report closed", "Signalement classé"],
  reopen: ["Report reopened", "Signalement rouvert"],
  tournament: ["Tournament’s settings", "Réglages du tournoi"],
  start: ["Start", "Lancement"],
  terminate: ["Early end", "Fin anticipée"],
  cancel: ["Cancellation", "Annulation"],
  result: ["Result", "Résultat"],
  "add-time": ["Time added", "Temps ajouté"],
  player: ["Entry", "Inscription"],
  players: ["Entries", "Inscriptions"],
  withdraw: ["Withdrawal", "Retrait"],
  remove: ["Removal", "Exclusion"],
  disqualify: ["Disqualification", "Disqualification"],
  pairings: ["Pairings", "Appariements"],
  "next-round": ["Next round", "Ronde suivante"],
  import: ["Import", "Importation"],
  cards: ["Sign-in cards", "Cartes de connexion"],
  roster: ["Roster", "Liste des membres"],
  team: ["Team’s settings", "Réglages de l’équipe"],
  kick: ["Removal from a team", "Exclusion d’une équipe"],
  leader: ["Team leader", "Responsable d’équipe"],
});

export function AuditLog() {
  const [{ user, page }, setQuery] = useState({ user: "", page: 1 });
  const path = `/api/audit?user=${encodeURIComponent(user)}&page=${page}`;
  const { data, error } = useGet<AuditLine[]>(path);
  const turn = (by: number) => () => setQuery({ user, page: page + by });
  return (
    <section class="card stack">
      <h2>{t.title}</h2>
      <Form class="inline" submit={({ user }) => setQuery({ user: String(user), page: 1 })}>
        <Field name="user" label={t.username} maxLength={30} autocapitalize="off" />
        <button type="submit">{t.filter}</button>
      </Form>
      {data ? <AuditLines lines={data} /> : <Pending error={error} />}
      <div class="row">
        {page > 1 && (
          <button type="button" onClick={turn(-1)}>
            {t.newer}
          </button>
        )}
        {data?.length === PAGE_SIZE && (
          <button type="button" onClick={turn(1)}>
            {t.older}
          </button>
        )}
      </div>
    </section>
  );
}

export function AuditLines({ lines }: { lines: AuditLine[] }) {
  if (lines.length === 0) return <p class="soft">{t.none}</p>;
  return (
    <ul class="list">
      {lines.map(({ id, at, by, power, action, user, target, reason, details }) => (
        <li key={id}>
          <div class="house-text">
            <b>
              {word(
                deeds,
                action
                  .replace(/\/\{\w+\}/g, "")
                  .split("/")
                  .at(-1),
              ) ?? action}
            </b>
            {action.startsWith("DELETE") && " ✕"} {user && <a href={`/@/${user}`}>{user}</a>}{" "}
            {target && /\/api\/(tournament|swiss)\//.test(action) ? (
              <a href={`/tournament/${target}`}>{t.tournament}</a>
            ) : (
              action.includes("/team/") && target
            )}
            {reason && <p>{reason}</p>}
            <p class="soft">
              <small>
                {[
                  `${by ?? t.commandLine} (${powers[power]})`,
                  dateTime(at),
                  ...Object.entries(details).map((field) => field.join("=")),
                ].join(" · ")}
              </small>
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}
