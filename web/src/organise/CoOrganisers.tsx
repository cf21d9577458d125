import { useState } from "preact/hooks";
import { isMe } from "../account/session";
import { texts } from "../i18n/texts";
import { post } from "../net/http";
import type { Head } from "../net/types";
import { Action } from "../ui/Action";
import { Dialog } from "../ui/Dialog";
import { Field, Form } from "../ui/Form";

const t = texts({
  title: ["Co-organisers", "Coorganisateurs"],
  hint: [
    "They can do all that the organiser can, except choose other co-organisers.",
    "Ils peuvent faire tout ce que fait l’organisateur, sauf choisir d’autres coorganisateurs.",
  ],
  username: ["Username", "Pseudo"],
  appoint: ["Appoint", "Nommer"],
  dismiss: ["Dismiss", "Retirer"],
});

export function CoOrganisers({ head }: { head: Head }) {
  const [isOpen, setOpen] = useState(false);
  async function change(name: string, appointed: boolean) {
    await post(`/api/tournament/${head.id}/organiser/${encodeURIComponent(name)}`, { appointed });
    if (isMe(name)) location.reload();
  }
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        {t.title}
      </button>
      {isOpen && (
        <Dialog title={t.title} onClose={() => setOpen(false)}>
          <p class="soft">{t.hint}</p>
          {head.coOrganisers?.map((name) => (
            <div key={name} class="spread">
              <b>{name}</b>
              <Action run={() => change(name, false)}>{t.dismiss}</Action>
            </div>
          ))}
          <Form
            class="inline"
            submit={({ name }, form) => change(String(name).trim(), true).then(() => form.reset())}
          >
            <Field name="name" label={t.username} required maxLength={30} autocapitalize="off" />
            <button type="submit">{t.appoint}</button>
          </Form>
        </Dialog>
      )}
    </>
  );
}
