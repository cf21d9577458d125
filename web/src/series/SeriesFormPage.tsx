import "./series.css";
import { askToSignIn } from "../account/SignIn";
import type { SeriesPage } from "../net/contract";
import { useGet } from "../net/hooks";
import { post } from "../net/http";
import { Fields } from "../organise/Fields";
import { Create, Like } from "../organise/FormPage";
import { localTime, requestOf } from "../organise/settings";
import { navigate, useTitle } from "../shell/navigation";
import { requestFor } from "../systems";
import { Pending } from "../ui/Empty";
import { Field, Form, type Values } from "../ui/Form";
import { Rhythm, TableFields } from "./SeriesFields";
import { t } from "./text";

const EVENING_HOUR = 19;

/** A link may ask for a `table` alone, to `copy` an event, or for the season `after` another. */
export default function SeriesFormPage({ id }: { id: string }) {
  const query = new URLSearchParams(location.search);
  const source = id || query.get("after");
  const { data, error } = useGet<SeriesPage>(source ? `/api/series/${source}` : undefined);
  const isTable = source ? !data?.repeat : query.has("table");
  const title = id ? t.edit : isTable ? t.newTable : t.newSeries;
  useTitle(title);
  if (source && !data?.organiser)
    return <Pending error={data ? { code: "notOrganiser" } : error} />;

  async function save(request: object) {
    if (!(await askToSignIn())) return;
    const saved = await post<SeriesPage>(id ? `/api/series/${id}` : "/api/series", request);
    navigate(`/series/${saved.id}`);
  }

  const values = valuesOf(data, Boolean(id));
  const own = (
    <>
      <Rhythm />
      <TableFields />
    </>
  );
  const button = (
    <button type="submit" class="primary large">
      {id ? t.save : t.create}
    </button>
  );
  const copy = query.get("copy") ?? data?.tournaments.at(-1);
  const model = data?.schedule.findLast((date) => date.tournament)?.tournament ?? copy;
  let form = <Create when={own} values={values} label={t.create} save={save} />;
  if (isTable) {
    form = (
      <Form initial={values} submit={save}>
        <p class="soft">{t.tableHint}</p>
        <Field name="name" label={t.name} maxLength={80} required />
        <TableFields />
        {button}
      </Form>
    );
  } else if (model) {
    form = (
      <Like id={model}>
        {(details, system, old) => (
          <Form
            initial={{ ...old, ...values }}
            submit={async (entered) =>
              save(await requestFor(system, { system: details.system, ...requestOf(entered, {}) }))
            }
          >
            {id && <p class="soft">{t.editHint}</p>}
            <Fields system={system} initial={{ ...old, ...values }} started={false} when={own} />
            {button}
          </Form>
        )}
      </Like>
    );
  }
  return (
    <div class="stack narrow">
      <h1>{title}</h1>
      <div class="card stack">{form}</div>
    </div>
  );
}

function valuesOf(series: SeriesPage | undefined, isEdit: boolean): Values {
  const tomorrow = new Date();
  tomorrow.setHours(24 + EVENING_HOUR, 0, 0, 0);
  const fields = Object.entries(series?.organiser?.fields ?? {});
  return {
    // What the series was given comes before what has been changed on one of its events.
    ...Object.fromEntries(fields.filter(([, value]) => typeof value !== "object")),
    repeat: series?.repeat,
    firstStart: (isEdit && series?.firstStart) || localTime(tomorrow.getTime()),
    timeZone: series?.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
    bestOf: series?.bestOf ?? 0,
    placePoints: series?.placePoints?.join(", "),
    seasonTrophy: series?.seasonTrophy,
  };
}
