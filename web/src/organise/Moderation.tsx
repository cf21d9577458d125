/** What a moderator may change in any tournament, even a finished one. */

import { useState } from "preact/hooks";
import { account } from "../account/session";
import { post } from "../net/http";
import type { Head } from "../net/types";
import { Dialog } from "../ui/Dialog";
import { Check, Field, Form, type Values } from "../ui/Form";
import { t } from "./text";

export function Moderation({ head }: { head: Head }) {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  const { fullName: name, description, hidden, publishNames, official } = head;
  const save = (values: Values) => post(`/api/tournament/${head.id}`, values).then(close);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        {t.moderate}
      </button>
      {isOpen && (
        <Dialog title={t.moderate} onClose={close}>
          <Form initial={{ name, description, hidden, publishNames, official }} submit={save}>
            <Field name="name" label={t.name} maxLength={80} required />
            <Field name="description" type="lines" label={t.description} maxLength={2000} />
            {account.value?.admin && !head.isFinished && (
              <Check name="official" label={t.official} />
            )}
            <Check name="hidden" label={t.hidden} hint={t.hiddenHint} />
            {account.value?.admin && (
              <Check name="publishNames" label={t.publishNames} hint={t.publishNamesHint} />
            )}
            <button type="submit" class="primary">
              {t.save}
            </button>
          </Form>
        </Dialog>
      )}
    </>
  );
}
