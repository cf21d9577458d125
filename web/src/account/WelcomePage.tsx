import "../site/site.css";
import { texts, word } from "../i18n/texts";
import type { AfterSignIn } from "../net/contract";
import { post } from "../net/http";
import { useTitle } from "../shell/navigation";
import { Empty } from "../ui/Empty";
import { Field, Form, type Values } from "../ui/Form";

const t = texts({
  title: ["Choose a name", "Choisissez un pseudo"],
  username: ["Username", "Pseudo"],
  hint: [
    "Everyone here will see it. It need not be your real name.",
    "Tout le monde le verra ici. Ce n’est pas forcément votre vrai nom.",
  ],
  create: ["Create my account", "Créer mon compte"],
  failed: ["You could not be signed in", "La connexion n’a pas abouti"],
  again: ["Start again", "Recommencer"],
});

const causes = texts({
  wrongDomain: [
    "This site admits only the accounts of its own school or club. Try with that one.",
    "Ce site n’admet que les comptes de son école ou de son club. Essayez avec celui-là.",
  ],
  signUpClosed: [
    "You have no account here. Ask an admin for one, or for an invitation link.",
    "Vous n’avez pas de compte ici. Demandez-en un à un administrateur, ou un lien d’invitation.",
  ],
  invitationExpired: [
    "This invitation is used up or has expired.",
    "Cette invitation est épuisée ou a expiré.",
  ],
  alreadyLinked: [
    "That account already signs in as someone else here.",
    "Ce compte sert déjà à quelqu’un d’autre ici.",
  ],
  banned: ["This account is banned.", "Ce compte est banni."],
  suspended: ["This account is suspended.", "Ce compte est suspendu."],
  providerFailed: [
    "The other site’s answer was not usable. An admin can see why in the server’s log.",
    "La réponse de l’autre site est inutilisable. Un administrateur en verra la cause dans le journal du serveur.",
  ],
});

/** Where a provider sends back a newcomer, or someone whom we must refuse. */
export default function WelcomePage() {
  const refused = new URLSearchParams(location.search).get("refused");
  useTitle(refused === null ? t.title : t.failed);
  if (refused !== null) {
    return (
      <Empty title={t.failed}>
        <p class="soft">{word(causes, refused)}</p>
        <a href="/">{t.again}</a>
      </Empty>
    );
  }
  const create = async (fields: Values) =>
    location.replace((await post<AfterSignIn>("/auth/signup", fields)).next);
  return (
    <div class="door card stack">
      <h1>{t.title}</h1>
      <Form submit={create}>
        <Field
          name="username"
          label={t.username}
          hint={t.hint}
          required
          maxLength={30}
          autocapitalize="off"
        />
        <button type="submit" class="primary">
          {t.create}
        </button>
      </Form>
    </div>
  );
}
