import { texts } from "../i18n/texts";
import type { Profile } from "../net/contract";
import { post } from "../net/http";
import { Action } from "../ui/Action";
import { account } from "./session";

const t = texts({
  arbiter: ["Trusted arbiter", "Arbitre de confiance"],
  trust: ["Trust as an arbiter", "Nommer arbitre de confiance"],
  distrust: ["Stop trusting as an arbiter", "Retirer le rôle d’arbitre"],
  powers: [
    "In their own tournaments, {name} will enter anyone without asking, see real names, and make rulings that move ratings.",
    "Dans ses propres tournois, {name} inscrira n’importe qui sans invitation, verra les vrais noms et rendra des décisions qui comptent pour les classements.",
  ],
});

/** Whether someone is a trusted arbiter, which an admin can change. */
export function Trust({ user, reload }: { user: Profile; reload: () => void }) {
  const { username: name, arbiter } = user;
  const mayChange = account.value?.admin && user.title !== "BOT";
  const change = () => post(`/api/user/${name}/arbiter`, { trusted: !arbiter }).then(reload);
  if (!arbiter && !mayChange) return null;
  return (
    <div class="row">
      {arbiter && <span class="chip hot">{t.arbiter}</span>}
      {mayChange && (
        <Action run={change} confirm={arbiter ? undefined : t.powers({ name })}>
          {arbiter ? t.distrust : t.trust}
        </Action>
      )}
    </div>
  );
}
