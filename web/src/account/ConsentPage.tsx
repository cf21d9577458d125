import "../site/site.css";
import { texts, word } from "../i18n/texts";
import type { AppAnswer, AppWish } from "../net/contract";
import { useGet } from "../net/hooks";
import { post } from "../net/http";
import { useTitle } from "../shell/navigation";
import { Action } from "../ui/Action";
import { Pending } from "../ui/Empty";
import { askToSignIn } from "./SignIn";
import { account } from "./session";

const t = texts({
  title: ["An app asks to use your account", "Une application demande à utiliser votre compte"],
  asks: ["{app} would know that you are {name}.", "{app} saurait que vous êtes {name}."],
  sees: ["It could see what any account sees here.", "Elle verrait ce que tout compte voit ici."],
  also: ["It could also:", "Elle pourrait aussi :"],
  other: ["The app expected the account {name}.", "L’application attendait le compte {name}."],
  warning: [
    "This site has not checked the app. You can revoke it later on your account’s page.",
    "Ce site n’a pas vérifié l’application. Vous pourrez la révoquer sur la page de votre compte.",
  ],
  approve: ["Authorize", "Autoriser"],
  deny: ["Cancel", "Annuler"],
  signIn: ["Sign in", "Se connecter"],
});

const scopes = texts({
  "board:play": ["Play games as you", "Jouer des parties en votre nom"],
  "bot:play": [
    "Play as a bot, or make this account a bot’s",
    "Jouer en robot, ou faire de ce compte un robot",
  ],
  "challenge:read": ["Read your challenges", "Lire vos défis"],
  "challenge:write": ["Make and answer challenges", "Lancer des défis et y répondre"],
  "follow:write": ["Block and unblock people", "Bloquer et débloquer des personnes"],
  "preference:read": ["Read your real name", "Lire votre vrai nom"],
  "preference:write": ["Change your preferences", "Modifier vos préférences"],
  "team:lead": ["Run the teams that you lead", "Gérer les équipes que vous dirigez"],
  "team:read": ["Read requests to join your teams", "Lire les demandes d’adhésion à vos équipes"],
  "team:write": ["Create, join and leave teams", "Créer, rejoindre et quitter des équipes"],
  "tournament:read": ["Read your private tournaments", "Lire vos tournois privés"],
  "tournament:write": [
    "Create, join and run tournaments",
    "Créer, rejoindre et gérer des tournois",
  ],
});

export default function ConsentPage() {
  useTitle(t.title);
  const asked = Object.fromEntries(new URLSearchParams(location.search));
  const { data, error } = useGet<AppWish>(`/api/oauth${location.search}`);
  const me = account.value;
  if (!data || me === undefined) return <Pending error={error} />;
  const answer = (approved: boolean) => async () =>
    location.assign((await post<AppAnswer>("/api/oauth", { ...asked, approved })).url);
  return (
    <div class="door card stack house-text">
      <h1>{t.title}</h1>
      {me ? (
        <>
          <p>
            <b>{t.asks({ app: data.destination, name: me.username })}</b> {t.sees}{" "}
            {data.scopes.length > 0 && t.also}
          </p>
          <ul>
            {data.scopes.map((scope) => (
              <li key={scope}>{word(scopes, scope) ?? scope}</li>
            ))}
          </ul>
          {asked.username && asked.username.toLowerCase() !== me.id && (
            <p class="note">{t.other({ name: asked.username.slice(0, 30) })}</p>
          )}
          <p class="soft">{t.warning}</p>
          <div class="row">
            <Action class="primary" run={answer(true)}>
              {t.approve}
            </Action>
            <Action run={answer(false)}>{t.deny}</Action>
          </div>
        </>
      ) : (
        <button type="button" class="primary" onClick={() => askToSignIn("signIn")}>
          {t.signIn}
        </button>
      )}
    </div>
  );
}
