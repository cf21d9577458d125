import { signal } from "@preact/signals";
import { texts } from "../i18n/texts";
import { Dialog } from "../ui/Dialog";
import { Field, Form, type Values } from "../ui/Form";
import { account, becomeGuest, knownAccount, openSession } from "./session";

const t = texts({
  signUp: ["Choose a name", "Choisissez un pseudo"],
  signIn: ["Sign in", "Connexion"],
  username: ["Username", "Pseudo"],
  password: ["Password", "Mot de passe"],
  passwordHint: [
    "8 characters or more. No e-mail needed.",
    "8 caractères ou plus. Aucun courriel requis.",
  ],
  create: ["Create my account", "Créer mon compte"],
  enter: ["Sign in", "Se connecter"],
  guest: ["Play as a guest", "Jouer en invité"],
  haveOne: ["I already have an account", "J’ai déjà un compte"],
  haveNone: ["Create an account", "Créer un compte"],
  forgotten: [
    "Forgotten it? An admin can give you a sign-in link.",
    "Oublié ? Un administrateur peut vous donner un lien de connexion.",
  ],
});

type Mode = "signUp" | "signIn";

const asked = signal<{ mode: Mode; answer: (signedIn: boolean) => void } | null>(null);

/** Whether the reader is signed in, once they have been asked to if they were not. */
export async function askToSignIn(mode: Mode = "signUp"): Promise<boolean> {
  if (await knownAccount()) return true;
  return new Promise((answer) => (asked.value = { mode, answer }));
}

export function SignInDialog() {
  const question = asked.value;
  if (!question) return null;
  const isNew = question.mode === "signUp";
  const close = () => {
    asked.value = null;
    question.answer(Boolean(account.peek()));
  };
  // A phone's keyboard puts a space after a word that it completes.
  const enter = ({ username, password }: Values) =>
    openSession(isNew ? "signup" : "login", { username: String(username).trim(), password }).then(
      close,
    );
  const swap = () => (asked.value = { ...question, mode: isNew ? "signIn" : "signUp" });
  return (
    <Dialog title={isNew ? t.signUp : t.signIn} onClose={close}>
      <Form submit={enter}>
        <Field
          name="username"
          label={t.username}
          required
          maxLength={30}
          autocomplete="username"
          autocapitalize="off"
        />
        <Field
          name="password"
          type="password"
          label={t.password}
          hint={isNew ? t.passwordHint : t.forgotten}
          required
          autocomplete={isNew ? "new-password" : "current-password"}
        />
        <button type="submit" class="primary">
          {isNew ? t.create : t.enter}
        </button>
      </Form>
      {isNew && (
        <Form submit={() => becomeGuest().then(close)}>
          <button type="submit">{t.guest}</button>
        </Form>
      )}
      <button type="button" class="link" onClick={swap}>
        {isNew ? t.haveOne : t.haveNone}
      </button>
    </Dialog>
  );
}
