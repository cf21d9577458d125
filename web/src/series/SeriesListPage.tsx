import "./series.css";
import "../ratings/ratings.css";
import { account } from "../account/session";
import type { SeriesList } from "../net/contract";
import { useGet } from "../net/hooks";
import { useTitle } from "../shell/navigation";
import { t as shared } from "../tournament/text";
import { Pending } from "../ui/Empty";
import { Icon } from "../ui/Icon";
import { inWords } from "./rhythm";
import { t } from "./text";

export default function SeriesListPage() {
  const { data, error } = useGet<SeriesList>("/api/series", [account.value?.id]);
  useTitle(t.title);
  return (
    <div class="stack narrow">
      <h1>{t.title}</h1>
      <p class="soft">{t.none}</p>
      <div class="row">
        <a class="button primary" href="/series/new">
          <Icon name="plus" /> {t.newSeries}
        </a>
        <a class="button" href="/series/new?table">
          {t.newTable}
        </a>
      </div>
      {!data && <Pending error={error} />}
      {data?.series[0] && (
        <ul class="card list series-list">
          {data.series.map((series) => (
            <li key={series.id}>
              <a class="plain two-lines" href={`/series/${series.id}`}>
                <b>
                  {series.private && <Icon name="lock" label={shared.private} />} {series.name}
                </b>
                <small>
                  {[
                    series.finished ? t.over : inWords(series),
                    shared.by({ name: series.createdBy }),
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </small>
              </a>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
