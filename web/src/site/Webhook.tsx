import { language, texts } from "../i18n/texts";
import type { WebhookSettings } from "../net/contract";
import { useGet } from "../net/hooks";
import { post } from "../net/http";
import { notify } from "../shell/notices";
import { Action } from "../ui/Action";
import { Pending } from "../ui/Empty";
import { Check, Field, Form, Select, type Values } from "../ui/Form";

export const t = texts({
  title: ["Webhook", "Webhook"],
  lead: [
    "A Discord or Slack channel is told ten minutes before a public event starts, and then who won.",
    "Un salon Discord ou Slack est prévenu dix minutes avant un tournoi public, puis apprend qui l’a gagné.",
  ],
  url: ["The webhook’s address", "Adresse du webhook"],
  current: [
    "It now posts to {host}. Leave this empty to keep that.",
    "Il publie actuellement sur {host}. Laissez vide pour ne rien changer.",
  ],
  language: ["Language of the messages", "Langue des messages"],
  everyEvent: ["Also the events of ordinary members", "Aussi les tournois des simples membres"],
  save: ["Save", "Enregistrer"],
  saved: ["Saved.", "Enregistré."],
  test: ["Send a test", "Envoyer un essai"],
  taken: ["The channel took the message.", "Le salon a reçu le message."],
  remove: ["Remove the webhook", "Retirer le webhook"],
});

const API = "/api/site/webhook";

export function Webhook() {
  const { data, error, reload } = useGet<WebhookSettings>(API);
  if (!data) return <Pending error={error} />;
  const { host, everyEvent } = data;

  async function save({ url, ...fields }: Values) {
    await post(API, { ...fields, url: url || undefined });
    notify(t.saved);
    reload();
  }

  return (
    <section class="card stack">
      <p>{t.lead}</p>
      <Form
        key={host}
        submit={save}
        initial={{ everyEvent, language: host ? data.language : language.value }}
      >
        <Field
          name="url"
          label={t.url}
          hint={host ? t.current({ host }) : undefined}
          required={!host}
          maxLength={500}
          autocomplete="off"
        />
        <Select
          name="language"
          label={t.language}
          options={[
            ["en", "English"],
            ["fr", "Français"],
          ]}
        />
        <Check name="everyEvent" label={t.everyEvent} />
        <div class="row">
          <button type="submit" class="primary">
            {t.save}
          </button>
          {host && (
            <>
              <Action run={() => post(`${API}/test`).then(() => notify(t.taken))}>{t.test}</Action>
              <Action run={() => post(API, { url: "" }).then(reload)}>{t.remove}</Action>
            </>
          )}
        </div>
      </Form>
    </section>
  );
}
