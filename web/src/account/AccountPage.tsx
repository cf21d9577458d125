import { useState } from "preact/hooks";
import { OwnData } from "../moderation/OwnData";
import type { OwnAccount, ServerInfo, SignInLink } from "../net/contract";
import { get, post } from "../net/http";
import { useTitle } from "../shell/navigation";
import { notify } from "../shell/notices";
import { Action } from "../ui/Action";
import { Empty, Pending } from "../ui/Empty";
import { Field, Form, type Values } from "../ui/Form";
import { Bots, Secret, Tokens } from "./Credentials";
import { LinkedProviders } from "./Providers";
import { askToSignIn } from "./SignIn";
import { account, changePassword, guestPassword, signOut } from "./session";
import { t } from "./text";

export default function AccountPage() {
  const me = account.value;
  useTitle(t.account);
  if (me === undefined) return <Pending />;
  if (me === null) {
    return (
      <Empty title={t.account}>
        <button type="button" class="primary" onClick={() => askToSignIn("signIn")}>
          {t.signIn}
        </button>
      </Empty>
    );
  }
  return (
    <div class="stack narrow">
      <div>
        <p class="eyebrow">{t.account}</p>
        <h1>{me.username}</h1>
      </div>
      <div class="row">
        <a class="button" href={`/@/${me.username}`}>
          {t.profile}
        </a>
        <Action
          run={signOut}
          confirm={me.hasPassword ? guestPassword() && t.guestSignOut : t.linkSignOut}
        >
          {t.signOut}
        </Action>
      </div>
      <Password me={me} />
      <LinkedProviders />
      <Tokens me={me} />
      {me.title !== "BOT" && <Bots />}
      {me.admin && <Administration />}
      <OwnData me={me} />
    </div>
  );
}

function Password({ me }: { me: OwnAccount }) {
  const knowsOne = me.hasPassword && !guestPassword();
  async function save(fields: Values, form: HTMLFormElement) {
    await changePassword(fields);
    form.reset();
    notify(t.passwordSaved);
  }
  return (
    <section class="card stack">
      <h2>{t.password}</h2>
      {!knowsOne && <p class="note">{t.noPassword}</p>}
      <Form submit={save}>
        <input hidden readOnly autocomplete="username" value={me.username} />
        <div class="fields">
          {knowsOne && (
            <Field
              name="oldPassword"
              type="password"
              label={t.oldPassword}
              autocomplete="current-password"
              required
            />
          )}
          <Field
            name="newPassword"
            type="password"
            label={t.newPassword}
            autocomplete="new-password"
            required
          />
        </div>
        <div>
          <button type="submit">{t.savePassword}</button>
        </div>
      </Form>
    </section>
  );
}

function Administration() {
  const [link, setLink] = useState<string>();
  async function reset({ name }: Values, form: HTMLFormElement) {
    const path = `/api/user/${encodeURIComponent(String(name).trim())}/reset-password`;
    const { signInPath } = await post<SignInLink>(path);
    const { url, loopbackOnly } = await get<ServerInfo>("/api/server");
    setLink(`${loopbackOnly ? location.origin : url}${signInPath}`);
    form.reset();
  }
  return (
    <section class="card stack">
      <h2>{t.admin}</h2>
      <p class="soft">{t.resetHint}</p>
      <Form class="inline" submit={reset}>
        <Field
          name="name"
          label={t.username}
          required
          maxLength={30}
          autocomplete="off"
          autocapitalize="off"
        />
        <button type="submit">{t.reset}</button>
      </Form>
      {link && <Secret label={t.signInLink} value={link} close={() => setLink(undefined)} />}
    </section>
  );
}
