import { askToSignIn } from "../account/SignIn";
import { account, isShutOut } from "../account/session";
import { language } from "../i18n/texts";
import { site } from "../site/site";
import { Icon } from "../ui/Icon";
import torch from "../ui/torch.svg";
import { path } from "./navigation";
import { sound, theme } from "./preferences";
import { t } from "./text";

export function Header() {
  const me = account.value;
  const other = language.value === "fr" ? "en" : "fr";
  const current = (href: string) => (path.value === href ? "page" : undefined);
  return (
    <header class="top">
      <a class="skip" href="#content">
        {t.skip}
      </a>
      <a class="brand" href="/">
        <img src={site.value.logo ?? torch} alt="" width="30" height="30" />
        <span>{site.value.name}</span>
      </a>
      <nav class={isShutOut.value ? "shut" : undefined}>
        <a href="/" aria-current={current("/")}>
          {t.tournaments}
        </a>
        <a href="/teams" aria-current={current("/teams")}>
          {t.teams}
        </a>
        <a href="/ratings" aria-current={current("/ratings")}>
          {t.ratings}
        </a>
        <a href="/trophies" aria-current={current("/trophies")}>
          {t.trophies}
        </a>
        <a href="/rules" aria-current={current("/rules")}>
          {t.rules}
        </a>
        {me?.admin && (
          <a href="/roster" aria-current={current("/roster")}>
            {t.roster}
          </a>
        )}
        {me?.moderator && (
          <a href="/admin" aria-current={current("/admin")}>
            {t.admin}
          </a>
        )}
      </nav>
      <button
        type="button"
        class="quiet icon"
        lang={other}
        onClick={() => (language.value = other)}
      >
        <span aria-hidden="true">{other.toUpperCase()}</span>
        <span class="sr-only">{t.otherLanguage}</span>
      </button>
      <button
        type="button"
        class="quiet icon"
        aria-label={t.sound}
        aria-pressed={sound.value === "on"}
        onClick={() => (sound.value = sound.value === "on" ? "off" : "on")}
      >
        <Icon name={sound.value === "on" ? "sound" : "silent"} />
      </button>
      <button
        type="button"
        class="quiet icon"
        aria-label={t.dark}
        aria-pressed={theme.value === "dark"}
        onClick={() => (theme.value = theme.value === "dark" ? "light" : "dark")}
      >
        <Icon name={theme.value === "dark" ? "sun" : "moon"} />
      </button>
      {me && (
        <a class="button me" href="/account" aria-label={t.account({ name: me.username })}>
          <Icon name="person" />
          <span>{me.username}</span>
        </a>
      )}
      {me === null && !isShutOut.value && (
        <button type="button" onClick={() => askToSignIn("signIn")}>
          {t.signIn}
        </button>
      )}
    </header>
  );
}
