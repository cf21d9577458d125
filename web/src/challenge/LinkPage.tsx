/** An open challenge: its link for the one who waits, and its terms for whoever follows that. */
import { useEffect } from "preact/hooks";
import { askToSignIn } from "../account/SignIn";
import { isMe } from "../account/session";
import { dateTime, timeControl } from "../i18n/format";
import { texts } from "../i18n/texts";
import type { AnyChallenge, UserStatus } from "../net/contract";
import { useGet, usePolling } from "../net/hooks";
import { post, type Refusal } from "../net/http";
import { loadGamePage } from "../routes";
import { useTitle } from "../shell/navigation";
import { Diagram } from "../starts/Diagram";
import { startName } from "../starts/text";
import { Action } from "../ui/Action";
import { Copyable } from "../ui/Copyable";
import { Empty, Pending } from "../ui/Empty";

const t = texts({
  open: ["An open challenge", "Un défi ouvert"],
  from: ["{name} challenges you", "{name} vous défie"],
  yours: ["Waiting for an opponent", "En attente d’un adversaire"],
  missing: ["No such challenge", "Ce défi n’existe pas"],
  canceled: ["This challenge is no longer open", "Ce défi n’est plus ouvert"],
  accepted: ["This challenge has been accepted", "Ce défi a été relevé"],
  watch: ["See the game", "Voir la partie"],
  home: ["Find another game", "Trouver une autre partie"],
  rated: ["rated", "classée"],
  casual: ["casual", "amicale"],
  white: ["{name} has White", "{name} a les Blancs"],
  black: ["{name} has Black", "{name} a les Noirs"],
  link: ["Send this link", "Envoyez ce lien"],
  until: [
    "It holds until {date}. Keep the site open: the game starts as soon as somebody accepts.",
    "Il vaut jusqu’au {date}. Gardez le site ouvert : la partie commence dès que quelqu’un accepte.",
  ],
  away: [
    "{name} is not here now. A game that they do not begin is called off after 30 s.",
    "{name} n’est pas là pour l’instant. Une partie qui ne commence pas est annulée après 30 s.",
  ],
  accept: ["Accept", "Accepter"],
  cancel: ["Cancel the challenge", "Annuler le défi"],
});

const RELOAD_MS = 4000;

export default function LinkPage({ id }: { id: string }) {
  const round = usePolling(RELOAD_MS);
  const { data, error, reload } = useGet<AnyChallenge>(`/api/challenge/open/${id}`, [round]);
  const name = data?.challenger?.name;
  const isSeated = name !== undefined && isMe(name);
  const status = name && !isSeated ? `/api/users/status?ids=${name}` : undefined;
  const [challenger] = useGet<UserStatus[]>(status, [round]).data ?? [];
  const title = isSeated ? t.yours : name ? t.from({ name }) : t.open;
  useTitle(title);
  useEffect(() => void loadGamePage().catch(() => {}), []);

  if ((error as Refusal)?.code === "noSuchChallenge") return <Empty title={t.missing} />;
  if (!data) return <Pending error={error} />;
  if (data.status !== "created") {
    const isPlayed = data.status === "accepted";
    return (
      <Empty title={isPlayed ? t.accepted : t.canceled}>
        <a href={isPlayed ? `/game/${id}` : "/"}>{isPlayed ? t.watch : t.home}</a>
      </Empty>
    );
  }

  async function accept() {
    const color = new URLSearchParams(location.search).get("color") ?? undefined;
    if (await askToSignIn()) await post(`/api/challenge/${id}/accept`, { color }).then(reload);
  }

  const terms = [
    timeControl({ ...data.timeControl, initial: data.timeControl.limit }),
    startName({ variant: data.variant.key }),
    data.rated ? t.rated : t.casual,
    name && data.color !== "random" && t[data.color]({ name }),
  ];
  return (
    <section class="card stack narrow">
      <h1>{title}</h1>
      {data.name && <p>{data.name}</p>}
      <p>
        <b>{terms.filter(Boolean).join(" · ")}</b>
      </p>
      {data.initialFen && <Diagram position={{ fen: data.initialFen }} />}
      {name && challenger && !challenger.online && <p class="note">{t.away({ name })}</p>}
      {!isSeated && (
        <Action class="primary large" run={accept}>
          {t.accept}
        </Action>
      )}
      {(isSeated || isMe(data.createdBy)) && (
        <>
          <Copyable label={t.link} value={data.url} />
          <p class="soft">{t.until({ date: dateTime(data.expiresAt) })}</p>
          <Action run={() => post(`/api/challenge/${id}/cancel`).then(reload)}>{t.cancel}</Action>
        </>
      )}
    </section>
  );
}
