import { dateTime } from "../i18n/format";
import type { ListedMember } from "../net/contract";
import { post, remove } from "../net/http";
import { Action } from "../ui/Action";
import { Dialog } from "../ui/Dialog";
import { Field, Form, type Values } from "../ui/Form";
import { makeCards } from "./Cards";
import { memberPath } from "./member";
import { t } from "./text";

interface Props {
  member: ListedMember;
  reload: () => void;
  close: () => void;
}

export function MemberDialog({ member, reload, close }: Props) {
  const { override } = member;
  const old = {
    name: member.name,
    rating: (override && member.rating) ?? undefined,
    reason: override?.reason ?? "",
  };
  const done = () => {
    reload();
    close();
  };
  function save({ name, rating, reason }: Values) {
    // Sent again, an override would be recorded as new.
    const isSame = rating === old.rating && reason === old.reason;
    const overriding = isSame ? {} : { rating: rating ?? 0, reason };
    return post(memberPath(member), { name, ...overriding }).then(done);
  }
  return (
    <Dialog title={member.name} onClose={close}>
      <Form initial={old} submit={save}>
        <Field name="name" label={t.name} required />
        <Field name="rating" type="number" label={t.override} hint={t.overrideHint} />
        <Field
          name="reason"
          label={t.reason}
          hint={override && t.overriddenBy({ name: override.by, date: dateTime(override.at) })}
          maxLength={500}
        />
        <button type="submit" class="primary">
          {t.save}
        </button>
      </Form>
      <div class="row">
        <Action
          confirm={member.hasCard ? t.voidsCard : undefined}
          run={() => makeCards([member.username]).then(done)}
        >
          {t.newCard}
        </Action>
        <Action confirm={t.accountStays} run={() => remove(memberPath(member)).then(done)}>
          {t.remove}
        </Action>
      </div>
    </Dialog>
  );
}
