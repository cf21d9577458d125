import { useState } from "preact/hooks";
import { dateTime } from "../i18n/format";
import type { SeriesDate, SeriesPage } from "../net/contract";
import { post } from "../net/http";
import { Action } from "../ui/Action";
import { Dialog } from "../ui/Dialog";
import { Field, Form } from "../ui/Form";
import { t } from "./text";

export function Dates({ series, reload }: { series: SeriesPage; reload: () => void }) {
  const [moving, setMoving] = useState<string>();
  async function change(date: string, fields: object) {
    await post(`/api/series/${series.id}/date`, { date, ...fields });
    setMoving(undefined);
    reload();
  }
  const controls = ({ date, skipped, moved, tournament }: SeriesDate) => (
    <span class="row on-screen">
      {(skipped || moved) && <Action run={() => change(date, {})}>{t.putBack}</Action>}
      {!skipped && (
        <>
          <button type="button" onClick={() => setMoving(date)}>
            {t.move}
          </button>
          <Action confirm={tournament && t.skipConfirm} run={() => change(date, { skip: true })}>
            {t.skip}
          </Action>
        </>
      )}
    </span>
  );
  return (
    <section class="card stack">
      <h2>{t.dates}</h2>
      <ul class="list series-dates">
        {series.schedule.map((each) => {
          const when = dateTime(each.startsAt);
          return (
            <li key={each.date}>
              <div class="spread">
                <span>
                  {each.skipped ? (
                    <s>{when}</s>
                  ) : each.tournament ? (
                    <a href={`/tournament/${each.tournament}`}>{when}</a>
                  ) : (
                    when
                  )}{" "}
                  <small>{each.skipped ? t.skipped : each.moved && t.moved}</small>
                </span>
                {series.organiser && controls(each)}
              </div>
            </li>
          );
        })}
      </ul>
      {moving && (
        <Dialog title={t.move} onClose={() => setMoving(undefined)}>
          <Form initial={{ start: moving }} submit={(values) => change(moving, values)}>
            <Field
              name="start"
              type="datetime-local"
              label={t.newStart({ zone: series.timeZone })}
              required
            />
            <button type="submit" class="primary">
              {t.move}
            </button>
          </Form>
        </Dialog>
      )}
    </section>
  );
}
