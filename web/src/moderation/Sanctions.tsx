import { dateTime } from "../i18n/format";
import type { Sanctions } from "../net/contract";
import { useGet } from "../net/hooks";
import { post } from "../net/http";
import { Action } from "../ui/Action";
import { Pending } from "../ui/Empty";
import { Field, Select, type Values } from "../ui/Form";
import { Ask } from "./Ask";
import { t } from "./text";

interface Props {
  name: string;
  /** Called with the user's name, which may be a new one. */
  onChange: (name: string) => void;
}

/** What is in force against one user, and all that a moderator can do about them. */
export function Measures({ name, onChange }: Props) {
  const { data, reload } = useGet<Sanctions>(`/api/user/${name}/sanctions`);
  if (!data) return null;
  const send = (verb: string) => async (values?: Values) => {
    await post(`/api/user/${name}/${verb}`, values);
    if (verb !== "rename") reload();
    onChange(String(values?.username ?? name).trim());
  };
  const undo = (verb: "unmute" | "unsuspend" | "unban") => (
    <Action run={send(verb)}>{t[verb]}</Action>
  );
  const ask = (verb: "mute" | "suspend" | "ban" | "rename") => ({
    label: t[verb],
    title: `${t[verb]} ${data.username}`,
    submit: send(verb),
  });
  const spans: [string, string][] = [
    ["24", t.day],
    ["1", t.hour],
    ["168", t.week],
    ["720", t.month],
  ];
  const reason = <Field name="reason" label={t.reason} maxLength={500} />;
  const shownReason = (
    <Field name="reason" label={t.reason} hint={t.reasonShown} required maxLength={500} />
  );
  return (
    <div class="row">
      <InForce sanctions={data} />
      {data.muted ? (
        undo("unmute")
      ) : (
        <Ask {...ask("mute")}>
          <Select name="hours" label={t.hours} options={[...spans, ["", t.noEnd]]} />
          {reason}
        </Ask>
      )}
      <Ask {...ask("rename")}>
        <Field
          name="username"
          label={t.username}
          hint={t.renameHint}
          required
          maxLength={30}
          autocapitalize="off"
        />
        {reason}
      </Ask>
      {data.suspendedUntil ? (
        undo("unsuspend")
      ) : (
        <Ask {...ask("suspend")}>
          <p class="soft">{t.outHint}</p>
          <Select name="hours" label={t.hours} options={spans} />
          {shownReason}
        </Ask>
      )}
      {data.banned ? (
        undo("unban")
      ) : (
        <Ask {...ask("ban")}>
          <p class="soft">{t.outHint}</p>
          {shownReason}
        </Ask>
      )}
    </div>
  );
}

function InForce({
  sanctions: { banned, suspendedUntil, muted, mutedUntil },
}: {
  sanctions: Sanctions;
}) {
  const until = (ms?: number) => (ms ? ` ${t.until({ date: dateTime(ms) })}` : "");
  return (
    <>
      {banned && <span class="chip hot">{t.banned}</span>}
      {suspendedUntil && <span class="chip hot">{t.suspended + until(suspendedUntil)}</span>}
      {muted && <span class="chip hot">{t.muted + until(mutedUntil)}</span>}
    </>
  );
}

export function SanctionList() {
  const { data, error } = useGet<Sanctions[]>("/api/site/sanctions");
  return (
    <section class="card stack">
      <h2>{t.sanctions}</h2>
      {!data && <Pending error={error} />}
      {data?.length === 0 && <p class="soft">{t.noSanctions}</p>}
      <ul class="list">
        {data?.map((each) => (
          <li key={each.username}>
            <div class="row">
              <a href={`/@/${each.username}`}>{each.username}</a>
              <InForce sanctions={each} />
              <small class="house-text">{each.reason}</small>
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
