/** What an organiser sees of the invitations that they have sent. */

import { texts } from "../i18n/texts";
import type { Qualified } from "../net/contract";
import { post } from "../net/http";
import { notify } from "../shell/notices";
import { detailsChanged, type Tournament } from "../tournament/useTournament";
import { Action } from "../ui/Action";

const t = texts({
  invited: ["Invited, and yet to answer", "Invitations sans réponse"],
  takeBack: ["Take back", "Retirer"],
  sentTo: [
    "{name} is invited, and plays once they accept.",
    "Invitation envoyée à {name}, qui jouera après l’avoir acceptée.",
  ],
  sent: [
    "{n} {n:player is invited, and plays|players are invited, and play} once they accept.",
    "{n} {n:joueur est invité, et jouera|joueurs sont invités, et joueront} après avoir accepté.",
  ],
  byLot: [
    "Chosen by lot among equals: {names}.",
    "Choix par tirage au sort entre ex æquo : {names}.",
  ],
});

/** Enters players by one of the routes that may only invite them. Whether it did invite some. */
export async function enterOrInvite(path: string, fields: object = {}): Promise<boolean> {
  const { invited = [], byLot = [] } = await post<Partial<Qualified>>(path, fields);
  const [name, another] = invited;
  const news = [
    name && (another ? t.sent({ n: invited.length }) : t.sentTo({ name })),
    byLot.length > 0 && t.byLot({ names: byLot.join(", ") }),
  ].filter(Boolean);
  if (news.length > 0) notify(news.join(" "));
  detailsChanged.value++;
  return invited.length > 0;
}

export function Invited({ tournament: { head, details } }: { tournament: Tournament }) {
  const names = details?.organiser?.invited ?? [];
  const takeBack = (name: string) =>
    post(`/api/tournament/${head.id}/player/${name}/withdraw`).then(() => detailsChanged.value++);
  if (names.length === 0) return null;
  return (
    <div>
      <h3 class="eyebrow">{t.invited}</h3>
      <ul class="list invited">
        {names.map((name) => (
          <li key={name}>
            <div class="spread">
              <a class="plain against" href={`/@/${name}`}>
                {name}
              </a>
              <Action run={() => takeBack(name)}>
                {t.takeBack} <span class="sr-only">{name}</span>
              </Action>
            </div>
          </li>
        ))}
      </ul>
    </div>
  );
}
