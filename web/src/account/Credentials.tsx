/** Tokens and bots. */

import { useState } from "preact/hooks";
import { dateTime } from "../i18n/format";
import type { BotToken, IssuedToken, ListedToken, OwnAccount, Profile } from "../net/contract";
import { useGet } from "../net/hooks";
import { post, remove } from "../net/http";
import { site } from "../site/site";
import { Action } from "../ui/Action";
import { Copyable } from "../ui/Copyable";
import { Dialog } from "../ui/Dialog";
import { Check, Field, Form, type Values } from "../ui/Form";
import { PlayerName } from "../ui/PlayerName";
import { t } from "./text";

const POWERS = {
  play: ["board:play", "bot:play", "challenge:read", "challenge:write", "preference:read"],
  organise: ["tournament:read", "tournament:write", "team:read", "team:write", "team:lead"],
  manage: ["account:write"],
  administer: ["web:mod"],
};

export function Secret({
  label,
  value,
  close,
}: {
  label: string;
  value: string;
  close: () => void;
}) {
  return (
    <Dialog title={label} onClose={close}>
      <p>{t.shownOnce}</p>
      <Copyable label={label} value={value} />
    </Dialog>
  );
}

/** Posts to a route that answers with a token, and shows that token. */
function useNewToken(reload: () => void) {
  const [token, setToken] = useState<string>();
  async function make(path: string, fields?: object) {
    setToken((await post<BotToken | IssuedToken>(path, fields)).token);
    reload();
  }
  return [
    make,
    token && <Secret label={t.token} value={token} close={() => setToken(undefined)} />,
  ] as const;
}

export function Tokens({ me }: { me: OwnAccount }) {
  const { data = [], reload } = useGet<ListedToken[]>("/api/account/tokens");
  const [make, secret] = useNewToken(reload);
  const powers = (Object.keys(POWERS) as (keyof typeof POWERS)[]).filter(
    (power) => me.moderator || power !== "administer",
  );
  async function submit(fields: Values, form: HTMLFormElement) {
    const scopes = powers.flatMap((power) => (fields[power] ? POWERS[power] : []));
    await make("/api/account/tokens", { description: fields.description, scopes });
    form.reset();
  }
  return (
    <section class="card stack">
      <h2>{t.tokens}</h2>
      <p class="soft">{t.tokensHint}</p>
      {data.length > 0 && (
        <ul class="list">
          {data.map(({ id, description, scopes, createdAt }) => (
            <li key={id}>
              <div class="spread">
                <span class="against">
                  <b>{description}</b>
                  <small>
                    {dateTime(createdAt)} · {scopes.join(", ")}
                  </small>
                </span>
                <Action run={() => remove(`/api/account/tokens/${id}`).then(reload)}>
                  {t.revoke}
                </Action>
              </div>
            </li>
          ))}
        </ul>
      )}
      <Form submit={submit} initial={{ play: true, organise: true }}>
        <Field name="description" label={t.purpose} required maxLength={100} />
        <fieldset class="fields">
          <legend class="eyebrow">{t.scopes}</legend>
          {powers.map((power) => (
            <Check key={power} name={power} label={t[power]} />
          ))}
        </fieldset>
        <div>
          <button type="submit">{t.newToken}</button>
        </div>
      </Form>
      {secret}
    </section>
  );
}

export function Bots() {
  const { data = [], reload } = useGet<Profile[]>("/api/account/bots");
  const [make, secret] = useNewToken(reload);
  if (!site.value.may.createBots && data.length === 0) return null;
  return (
    <section class="card stack">
      <h2>{t.bots}</h2>
      <p class="soft">{t.botsHint}</p>
      {data.length > 0 && (
        <ul class="list">
          {data.map(({ username, title }) => (
            <li key={username}>
              <div class="spread">
                <a class="plain against" href={`/@/${username}`}>
                  <PlayerName player={{ name: username, title }} />
                </a>
                <Action
                  confirm={t.reallyReplace}
                  run={() => make(`/api/account/bots/${username}/token`)}
                >
                  {t.replaceToken}
                </Action>
              </div>
            </li>
          ))}
        </ul>
      )}
      <Form
        class="inline"
        submit={(fields, form) => make("/api/account/bots", fields).then(() => form.reset())}
      >
        <Field
          name="username"
          label={t.botName}
          required
          maxLength={30}
          autocomplete="off"
          autocapitalize="off"
        />
        <button type="submit">{t.newBot}</button>
      </Form>
      {secret}
    </section>
  );
}
