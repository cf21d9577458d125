import { useState } from "preact/hooks";
import { texts } from "../i18n/texts";
import type { AfterSignIn } from "../net/contract";
import { post, type Refusal } from "../net/http";
import { Empty } from "../ui/Empty";
import { Form } from "../ui/Form";
import LinkExpiredPage from "./LinkExpiredPage";
import { account } from "./session";

const t = texts({
  title: ["Sign in to Flambeau", "Connexion à Flambeau"],
  why: [
    "This link signs you in on this device, with no password.",
    "Ce lien vous connecte sur cet appareil, sans mot de passe.",
  ],
  instead: [
    "You are signed in as {name}. The link’s account will take its place.",
    "Votre session est ouverte en tant que {name}. Le compte du lien prendra sa place.",
  ],
  enter: ["Sign in with this link", "Se connecter avec ce lien"],
});

/** Waits for a press, because chat apps and mail scanners open links, and some run their pages. */
export default function SignInLinkPage() {
  const [isExpired, setExpired] = useState(false);
  if (isExpired) return <LinkExpiredPage />;
  const me = account.value;
  const enter = async () => {
    try {
      const { next } = await post<AfterSignIn>(location.pathname + location.search);
      // A real page load: nothing of another account stays in memory, nor the link in Back.
      location.replace(next);
    } catch (refusal) {
      if ((refusal as Refusal).code !== "linkExpired") throw refusal;
      setExpired(true);
    }
  };
  return (
    <Empty title={t.title}>
      <p class="soft">{me ? t.instead({ name: me.username }) : t.why}</p>
      <Form submit={enter}>
        <button type="submit" class="primary">
          {t.enter}
        </button>
      </Form>
    </Empty>
  );
}
