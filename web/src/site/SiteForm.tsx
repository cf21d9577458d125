import "./site.css";
import type { ComponentChildren } from "preact";
import type { Site } from "../net/contract";
import { post, remove, upload } from "../net/http";
import { complain, notify } from "../shell/notices";
import { Action } from "../ui/Action";
import { Check, Field, Form, Select, useEntered, type Values } from "../ui/Form";
import { loadSite, site } from "./site";
import { t } from "./text";

export async function saveSite(fields: Values): Promise<void> {
  site.value = await post<Site>("/api/site", fields);
}

/** `children` are more fields, or more buttons. */
export function SiteForm(props: {
  fields?: ComponentChildren;
  buttons?: ComponentChildren;
  onSaved?: () => void;
}) {
  const { may, bannedWords = [], ...settings } = site.value;
  const circles = (["everyone", "members", "staff"] as const).map(option);
  async function save(fields: Values) {
    await saveSite(fields);
    notify(t.saved);
    props.onSaved?.();
  }
  return (
    <Form initial={{ ...settings, bannedWords: bannedWords.join("\n") }} submit={save}>
      <Field name="name" label={t.name} required maxLength={60} />
      <Logo />
      <Field name="welcome" type="lines" label={t.welcome} maxLength={1000} />
      <Field name="rules" type="lines" label={t.rules} maxLength={10000} />
      <Select
        name="signUp"
        label={t.signUp}
        options={(["open", "invite", "closed"] as const).map(option)}
      />
      <Check name="membersOnly" label={t.membersOnly} hint={t.membersOnlyHint} />
      <StillOpen />
      <div class="fields wide-fields">
        <Select name="createEvents" label={t.createEvents} options={circles} />
        <Select name="createTeams" label={t.createTeams} options={circles} />
      </div>
      <Check name="chat" label={t.chat} />
      <Check name="challenges" label={t.challenges} />
      {props.fields}
      <div class="row">
        <button type="submit" class="primary">
          {t.save}
        </button>
        {props.buttons}
      </div>
    </Form>
  );
}

function option(value: Site["signUp"] | Site["createEvents"]): [string, string] {
  return [value, t[value]];
}

function StillOpen() {
  const { membersOnly, signUp } = useEntered();
  return membersOnly && signUp === "open" ? <p class="note">{t.stillOpen}</p> : null;
}

function Logo() {
  const { logo } = site.value;
  function choose({ currentTarget: { files } }: { currentTarget: HTMLInputElement }) {
    if (files?.[0]) upload("/api/site/logo", files[0]).then(loadSite).catch(complain);
  }
  return (
    <div class="inline">
      {logo && <img class="site-logo" src={logo} alt="" />}
      <div class="field">
        <label for="logo">{t.logo}</label>
        <input id="logo" type="file" accept="image/*" onChange={choose} />
        <small>{t.logoHint}</small>
      </div>
      {logo && <Action run={() => remove("/api/site/logo").then(loadSite)}>{t.removeLogo}</Action>}
    </div>
  );
}
