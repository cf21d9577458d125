import { useProviders } from "../account/Providers";
import { texts } from "../i18n/texts";
import { post, remove } from "../net/http";
import { Action } from "../ui/Action";
import { Copyable } from "../ui/Copyable";
import { Field, Form, Select, useEntered, type Values } from "../ui/Form";

export const t = texts({
  title: ["Ways to sign in", "Moyens de connexion"],
  hint: [
    "People can sign in with their school’s Google or Microsoft account, or with Lichess. Sign out, or link your own account, to try one.",
    "On peut se connecter avec le compte Google ou Microsoft de son école, ou avec Lichess. Pour essayer, déconnectez-vous ou associez votre propre compte.",
  ],
  kind: ["Kind", "Type"],
  name: ["Name on the button", "Nom sur le bouton"],
  redirect: ["Redirect address to give the provider", "Adresse de retour à donner au fournisseur"],
  issuer: ["Issuer", "Émetteur"],
  issuerHint: [
    "https://accounts.google.com, or https://login.microsoftonline.com/TENANT-ID/v2.0",
    "https://accounts.google.com, ou https://login.microsoftonline.com/ID-DU-LOCATAIRE/v2.0",
  ],
  clientId: ["Client ID", "Identifiant du client"],
  clientSecret: ["Client secret", "Secret du client"],
  domain: ["Only this domain", "Seulement ce domaine"],
  domainHint: [
    "Its people need no invitation link. Leave it empty to admit any account.",
    "Ses membres n’ont pas besoin de lien d’invitation. Laissez vide pour admettre tout compte.",
  ],
  add: ["Add", "Ajouter"],
  remove: ["Remove", "Retirer"],
  really: [
    "Those who have no password will need a sign-in link.",
    "Ceux qui n’ont pas de mot de passe auront besoin d’un lien de connexion.",
  ],
});

const API = "/api/site/providers";

export function WaysIn() {
  const { data = [], reload } = useProviders();
  async function add(fields: Values, form: HTMLFormElement) {
    await post(API, fields);
    for (const input of form.querySelectorAll<HTMLInputElement>("input[name]")) input.value = "";
    reload();
  }
  return (
    <section class="card stack house-text">
      <h2>{t.title}</h2>
      <p class="soft">{t.hint}</p>
      {data.map(({ id, name, issuer, domain }) => (
        <div key={id} class="spread">
          <span class="against">
            <b>{name}</b>
            <small>{[issuer, domain].filter(Boolean).join(" · ")}</small>
          </span>
          <Action confirm={t.really} run={() => remove(`${API}/${id}`).then(reload)}>
            {t.remove}
          </Action>
        </div>
      ))}
      <Form submit={add}>
        <div class="fields">
          <Select
            name="kind"
            label={t.kind}
            options={[
              ["openid", "OpenID Connect"],
              ["lichess", "Lichess"],
            ]}
          />
          <Field name="name" label={t.name} required maxLength={40} />
        </div>
        <OpenIdFields />
        <div>
          <button type="submit">{t.add}</button>
        </div>
      </Form>
    </section>
  );
}

function OpenIdFields() {
  if (useEntered().kind === "lichess") return null;
  return (
    <>
      <Copyable label={t.redirect} value={`${location.origin}/auth/callback`} />
      <Field name="issuer" label={t.issuer} hint={t.issuerHint} required autocapitalize="off" />
      <Field name="clientId" label={t.clientId} required autocomplete="off" />
      <Field
        name="clientSecret"
        type="password"
        label={t.clientSecret}
        autocomplete="new-password"
      />
      <Field name="domain" label={t.domain} hint={t.domainHint} autocapitalize="off" />
    </>
  );
}
