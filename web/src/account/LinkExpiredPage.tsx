import { texts } from "../i18n/texts";
import { Empty } from "../ui/Empty";
import { askToSignIn } from "./SignIn";
import { account } from "./session";

const t = texts({
  title: ["This sign-in link no longer works", "Ce lien de connexion ne fonctionne plus"],
  why: [
    "It has been used, has expired, or was replaced by a newer card or a password. An admin can give you a new one.",
    "Il a déjà servi, a expiré, ou a été remplacé par une nouvelle carte ou un mot de passe. Un administrateur peut vous en donner un autre.",
  ],
  signIn: ["Sign in with a password", "Se connecter avec un mot de passe"],
  carryOn: ["Carry on as {name}", "Continuer en tant que {name}"],
});

export default function LinkExpiredPage() {
  const me = account.value;
  return (
    <Empty title={t.title}>
      <p class="soft">{t.why}</p>
      {me ? (
        <a class="button primary" href="/">
          {t.carryOn({ name: me.username })}
        </a>
      ) : (
        <button type="button" class="primary" onClick={() => askToSignIn("signIn")}>
          {t.signIn}
        </button>
      )}
    </Empty>
  );
}
