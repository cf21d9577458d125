import { account, isMe, loadAccount } from "../account/session";
import { post } from "../net/http";
import { notify } from "../shell/notices";
import { Action } from "../ui/Action";
import { Field, Select, type Values } from "../ui/Form";
import { Ask } from "./Ask";
import { t } from "./text";

const KINDS = ["abuse", "cheat", "name", "other"] as const;

interface Props {
  name: string;
  tournament?: string;
  game?: string;
  class?: string;
}

export default function Report({ name, tournament, game, ...rest }: Props) {
  if (!account.value || isMe(name)) return null;
  async function send(values: Values) {
    await post(`/api/user/${name}/report`, { ...values, tournament, game });
    notify(t.sent);
  }
  return (
    <Ask label={t.report} title={t.reportTitle({ name })} verb={t.send} submit={send} {...rest}>
      <p class="soft">{t.reportHint({ name })}</p>
      <Select name="kind" label={t.kind} options={KINDS.map((kind) => [kind, t[kind]])} />
      <Field name="text" type="lines" label={t.details} maxLength={2000} />
    </Ask>
  );
}

export function Block({ name }: { name: string }) {
  if (!account.value || isMe(name)) return null;
  const isBlocked = account.value.blocking?.includes(name.toLowerCase());
  const verb = isBlocked ? "unblock" : "block";
  return (
    <Action
      confirm={isBlocked ? undefined : t.blockHint}
      run={() => post(`/api/rel/${verb}/${name}`).then(loadAccount)}
    >
      {t[verb]}
    </Action>
  );
}
