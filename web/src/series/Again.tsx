import { useState } from "preact/hooks";
import { account } from "../account/session";
import type { SeriesList } from "../net/contract";
import { useGet } from "../net/hooks";
import { post } from "../net/http";
import type { Head } from "../net/types";
import { Dialog } from "../ui/Dialog";
import { Pending } from "../ui/Empty";
import { Form, Select, type Values } from "../ui/Form";
import { t } from "./text";

/** On a tournament's page: its season, and the ways to hold it again. */
export default function Again({ head, organises }: { head: Head; organises: boolean }) {
  const [isChoosing, setChoosing] = useState(false);
  const me = account.value;
  const { data, error } = useGet<SeriesList>(isChoosing ? "/api/series" : undefined);
  const own = data?.series.filter((each) => me?.admin || each.createdBy === me?.id);
  const close = () => setChoosing(false);
  const choose = (values: Values) => post(`/api/tournament/${head.id}`, values).then(close);
  return (
    <>
      {head.series && (
        <a class="button" href={`/series/${head.series}`}>
          {t.table}
        </a>
      )}
      {me && (
        <a class="button" href={`/tournament/new?copy=${head.id}`}>
          {t.duplicate}
        </a>
      )}
      {organises && !head.series && (
        <a class="button" href={`/series/new?copy=${head.id}`}>
          {t.saveAs}
        </a>
      )}
      {organises && (
        <button type="button" onClick={() => setChoosing(true)}>
          {t.countsIn}…
        </button>
      )}
      {isChoosing && (
        <Dialog title={t.table} onClose={close}>
          {!own && <Pending error={error} />}
          {own && (
            <Form initial={{ series: head.series }} submit={choose}>
              <Select
                name="series"
                label={t.countsIn}
                options={[
                  ["", t.noSeries],
                  ...own.map(({ id, name }): [string, string] => [id, name]),
                ]}
              />
              <button type="submit" class="primary">
                {t.save}
              </button>
            </Form>
          )}
        </Dialog>
      )}
    </>
  );
}
