import { useState } from "preact/hooks";
import { account } from "../account/session";
import { dateTime } from "../i18n/format";
import type { NoticeList } from "../net/contract";
import { useFrames, useGet } from "../net/hooks";
import { post, remove } from "../net/http";
import { site } from "../site/site";
import type { Tournament } from "../tournament/useTournament";
import { Action } from "../ui/Action";
import { Field, Form } from "../ui/Form";
import { Linked } from "../ui/Linked";
import { t } from "./text";

export default function Announcements({ tournament }: { tournament: Tournament }) {
  const { head, isOrganiser } = tournament;
  const api = `/api/tournament/${head.id}/announcements`;
  const [latest, setLatest] = useState<string>();
  useFrames("notices", ({ notices }) =>
    setLatest(notices.find((each) => each.tournament === head.id && each.text)?.id),
  );
  const { data, reload } = useGet<NoticeList>(api, [latest]);
  const mayAnnounce = isOrganiser && site.value.may.chat && !head.isFinished;
  if (!mayAnnounce && !data?.notices.length) return null;

  async function announce(fields: object, form: HTMLFormElement) {
    await post(api, fields);
    form.reset();
    reload();
  }

  return (
    <section class="card stack">
      <h2>{t.announcements}</h2>
      {data?.notices.map(({ id, by, at, text = "" }) => (
        <p key={id} class="description">
          <Linked text={text} />{" "}
          <small>
            {by} · {dateTime(at)}
          </small>{" "}
          {(isOrganiser || account.value?.moderator) && (
            <Action class="link" run={() => remove(`${api}/${id}`).then(reload)}>
              {t.remove}
            </Action>
          )}
        </p>
      ))}
      {mayAnnounce && (
        <Form class="inline" submit={announce}>
          <Field name="text" label={t.words} maxLength={500} autocomplete="off" required />
          <button type="submit">{t.announce}</button>
        </Form>
      )}
    </section>
  );
}
