import { useState } from "preact/hooks";
import type { TournamentLists } from "../../net/contract";
import { useGet } from "../../net/hooks";
import type { Head } from "../../net/types";
import { enterOrInvite } from "../../organise/Invited";
import { Dialog } from "../../ui/Dialog";
import { Pending } from "../../ui/Empty";
import { Field, Form, Select, type Values } from "../../ui/Form";
import { t } from "./text";

const USUAL_COUNT = 8;

/** Enters the best players of a finished tournament. */
export function Fill({ head }: { head: Head }) {
  const [isOpen, setOpen] = useState(false);
  const { data, error } = useGet<TournamentLists>(isOpen ? "/api/tournament" : undefined);
  const sources = data?.finished.filter((source) => source.nbPlayers > 0);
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
            <Form submit={fill} initial={{ nb: Math.min(USUAL_COUNT, sources[0].nbPlayers) }}>
              <Select
                name="from"
                label={t.source}
                hint={t.fillHint}
                options={sources.map((s) => [s.id, `${s.fullName} (${s.nbPlayers})`])}
              />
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
