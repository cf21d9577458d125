import { signal } from "@preact/signals";
import { texts } from "../i18n/texts";
import { site } from "../site/site";
import { Dialog } from "../ui/Dialog";
import { Field, Form, type Values } from "../ui/Form";
import { lazy } from "../ui/Lazy";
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
  agree: [
    "By signing up, you accept the house rules.",
    "En vous inscrivant, vous acceptez le règlement.",
  ],
  invite: ["New here? Ask for an invitation link.", "Nouveau ici ? Demandez un lien d’invitation."],
  closed: [
    "New here? Ask an admin for an account.",
    "Nouveau ici ? Demandez un compte à un administrateur.",
  ],
  forgotten: [
    "Forgotten it? An admin can give you a sign-in link.",
    "Oublié ? Un administrateur peut vous donner un lien de connexion.",
  ],
});

const ProviderButtons = lazy(() => import("./Providers"));

export type Mode = "signUp" | "signIn";

const asked = signal<{ mode: Mode; answer: (signedIn: boolean) => void } | null>(null);

/** Whether the reader is signed in, once they have been asked to if they were not. */
export async function askToSignIn(mode: Mode = "signUp"): Promise<boolean> {
  if (await knownAccount()) return true;
  const first = site.value.signUp === "open" ? mode : "signIn";
  return new Promise((answer) => (asked.value = { mode: first, answer }));
}

export function SignInDialog() {
  const question = asked.value;
  if (!question) return null;
  const close = () => {
    asked.value = null;
    question.answer(Boolean(account.peek()));
  };
  const setMode = (mode: Mode) => (asked.value = { ...question, mode });
  return (
    <Dialog title={t[question.mode]} onClose={close}>
      <SignInForm mode={question.mode} setMode={setMode} onDone={close} />
    </Dialog>
  );
}

interface FormProps {
  mode: Mode;
  setMode: (mode: Mode) => void;
  onDone: () => void;
  invitation?: string;
}

export function SignInForm({ mode, setMode, onDone, invitation }: FormProps) {
  const isNew = mode === "signUp";
  const { signUp, membersOnly, rules } = site.value;
  // A phone's keyboard puts a space after a word that it completes.
  const enter = ({ username, password }: Values) =>
    openSession(isNew ? "signup" : "login", {
      username: String(username).trim(),
      password,
      invitation,
    }).then(onDone);
  return (
    <>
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
      <ProviderButtons invitation={invitation} />
      {isNew && rules && (
        <a href="/house-rules" target="_blank" rel="noopener">
          {t.agree}
        </a>
      )}
      {isNew && signUp === "open" && !membersOnly && (
        <Form submit={() => becomeGuest().then(onDone)}>
          <button type="submit">{t.guest}</button>
        </Form>
      )}
      {signUp === "open" || invitation ? (
        <button type="button" class="link" onClick={() => setMode(isNew ? "signIn" : "signUp")}>
          {isNew ? t.haveOne : t.haveNone}
        </button>
      ) : (
        <p class="soft">{t[signUp]}</p>
      )}
    </>
  );
}
