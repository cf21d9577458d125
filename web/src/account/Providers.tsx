/** Signing in with an account of another site. */
import { texts } from "../i18n/texts";
import type { AfterSignIn, WayIn } from "../net/contract";
import { useGet } from "../net/hooks";
import { post, remove } from "../net/http";
import { Action } from "../ui/Action";
import { account } from "./session";

const t = texts({
  with: ["Continue with {name}", "Continuer avec {name}"],
  title: ["Other ways to sign in", "Autres moyens de connexion"],
  link: ["Link", "Associer"],
  unlink: ["Unlink", "Dissocier"],
  lastWay: [
    "This account has no password. Without this, you may have no way to come back.",
    "Ce compte n’a pas de mot de passe. Sans cela, vous ne pourrez peut-être pas revenir.",
  ],
});

export const useProviders = () => useGet<WayIn[]>("/api/site/providers");

async function leaveFor(id: string, invitation?: string): Promise<void> {
  const next = invitation ? "/" : location.pathname + location.search;
  location.assign((await post<AfterSignIn>(`/auth/with/${id}`, { next, invitation })).next);
}

export default function ProviderButtons({ invitation }: { invitation?: string }) {
  const { data = [] } = useProviders();
  return (
    <>
      {data.map(({ id, name }) => (
        <Action key={id} run={() => leaveFor(id, invitation)}>
          {t.with({ name })}
        </Action>
      ))}
    </>
  );
}

export function LinkedProviders() {
  const { data = [], reload } = useProviders();
  if (data.length === 0) return null;
  return (
    <section class="card stack">
      <h2>{t.title}</h2>
      {data.map(({ id, name, isLinked }) => (
        <div key={id} class="spread">
          <b>{name}</b>
          {isLinked ? (
            <Action
              confirm={account.value?.hasPassword ? undefined : t.lastWay}
              run={() => remove(`/api/account/providers/${id}`).then(reload)}
            >
              {t.unlink}
            </Action>
          ) : (
            <Action run={() => leaveFor(id)}>{t.link}</Action>
          )}
        </div>
      ))}
    </section>
  );
}
