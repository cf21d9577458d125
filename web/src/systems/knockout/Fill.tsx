import { useState } from "preact/hooks";
import type { SeriesList, TournamentLists } from "../../net/contract";
import { useGet } from "../../net/hooks";
import type { Head } from "../../net/types";
import { enterOrInvite } from "../../organise/Invited";
import { Dialog } from "../../ui/Dialog";
import { Pending } from "../../ui/Empty";
import { Field, Form, Select, type Values } from "../../ui/Form";
import { t } from "./text";

const USUAL_COUNT = 8;

/** Enters the best players of a finished tournament, or of a season. */
export function Fill({ head }: { head: Head }) {
  const [isOpen, setOpen] = useState(false);
  const { data, error } = useGet<TournamentLists>(isOpen ? "/api/tournament" : undefined);
  const series = useGet<SeriesList>(isOpen ? "/api/series" : undefined).data?.series;
  const finished = data?.finished.filter((source) => source.nbPlayers > 0);
  const sources = finished &&
    series && [
      ...finished.map((s): [string, string] => [s.id, `${s.fullName} (${s.nbPlayers})`]),
      ...series.map(({ id, name }): [string, string] => [id, t.season({ name })]),
    ];
  const close = () => setOpen(false);
  const fill = (values: Values) =>
    enterOrInvite(`/api/tournament/${head.id}/qualify`, values).then(close);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        {t.fill}
      </button>
      {isOpen && (
        <Dialog title={t.fill} onClose={close}>
          {!sources && <Pending error={error} />}
          {sources?.length === 0 && <p>{t.noSource}</p>}
          {sources?.[0] && (
            <Form
              submit={fill}
              initial={{ nb: Math.min(USUAL_COUNT, finished?.[0]?.nbPlayers ?? USUAL_COUNT) }}
            >
              <Select name="from" label={t.source} hint={t.fillHint} options={sources} />
              <Field name="nb" type="number" label={t.howMany} min={1} required />
              <button type="submit" class="primary">
                {t.enterThem}
              </button>
            </Form>
          )}
        </Dialog>
      )}
    </>
  );
}
