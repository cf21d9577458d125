import { useState } from "preact/hooks";
import { Secret } from "../account/Credentials";
import { dateTime } from "../i18n/format";
import type { NewSignUpLink, ServerInfo, SignUpLink } from "../net/contract";
import { useGet } from "../net/hooks";
import { get, post, remove } from "../net/http";
import { Action } from "../ui/Action";
import { Field, Form, type Values } from "../ui/Form";
import { site } from "./site";
import { t } from "./text";

const API = "/api/site/invitations";

export function SignUpLinks() {
  const { data = [], reload } = useGet<SignUpLink[]>(API);
  const [link, setLink] = useState<string>();
  async function make(fields: Values, form: HTMLFormElement) {
    const { path } = await post<NewSignUpLink>(API, fields);
    const { url, loopbackOnly } = await get<ServerInfo>("/api/server");
    setLink((loopbackOnly ? location.origin : url) + path);
    form.reset();
    reload();
  }
  return (
    <section class="card stack">
      <h2>{t.links}</h2>
      {site.value.signUp !== "invite" && <p class="note">{t.linksUnused}</p>}
      <Form submit={make} initial={{ uses: 30, days: 14 }}>
        <div class="fields">
          <Field name="label" label={t.label} maxLength={80} />
          <Field name="uses" type="number" label={t.uses} min={1} required />
          <Field name="days" type="number" label={t.days} min={1} max={366} required />
        </div>
        <div>
          <button type="submit" class="primary">
            {t.makeLink}
          </button>
        </div>
      </Form>
      <ul class="list">
        {data.map(({ id, label, used, uses, expiresAt }) => (
          <li key={id}>
            <div class="spread">
              <span class="against">
                <b>{label}</b>
                <small>{t.used({ used, uses, date: dateTime(expiresAt) })}</small>
              </span>
              <Action run={() => remove(`${API}/${id}`).then(reload)}>{t.revoke}</Action>
            </div>
          </li>
        ))}
      </ul>
      {link && <Secret label={t.link} value={link} close={() => setLink(undefined)} />}
    </section>
  );
}
