import { explain } from "../i18n/errors";
import type { Change, ImportProblem, ImportReport } from "../net/contract";
import { Name, Rating, useFirstRows } from "./cells";
import { changeCounts, changes, t } from "./text";

/** Such as `12 new accounts, 3 updated`. */
export function summary({ rows }: ImportReport): string {
  return (Object.keys(changes) as Change[])
    .map((change) => [change, rows.filter((row) => row.change === change).length] as const)
    .flatMap(([change, n]) => (n ? changeCounts[change]({ n }) : []))
    .join(", ");
}

export function Problems({ problems }: { problems: ImportProblem[] }) {
  return (
    <>
      <p class="problem" role="alert">
        {t.problems({ n: problems.length })}
      </p>
      <ul class="list mistakes">
        {problems.map(({ row, column, heading, value, cause, ...coded }) => (
          <li key={`${row} ${column}`}>
            <p>
              <b>
                {t.place({ row, column })}
                {heading && ` (${heading})`}
              </b>{" "}
              {value && <q>{value}</q>} {explain({ ...coded, error: cause })}
            </p>
          </li>
        ))}
      </ul>
    </>
  );
}

export function Preview({ plan, label }: { plan: ImportReport; label: string }) {
  const [rows, more] = useFirstRows(plan.rows);
  const yesNo = (is: boolean) => <td class={is ? "tick" : "tick soft"}>{is ? t.yes : t.no}</td>;
  return (
    <>
      <table class="people" aria-label={label}>
        <thead>
          <tr>
            <th class="wide-only">{t.row}</th>
            <th>{t.name}</th>
            <th>{t.rating}</th>
            <th class="tick">{t.member}</th>
            <th class="tick">{t.paid}</th>
            <th class="wide-only">{t.change}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => {
            const isChanged = row.change !== "unchanged";
            const change = (
              <span class={isChanged ? "chip hot" : "chip"}>{changes[row.change]}</span>
            );
            return (
              <tr key={row.row}>
                <td class="soft wide-only">{row.row}</td>
                <th scope="row">
                  <Name member={row} /> <span class="phone-only">{change}</span>
                </th>
                <Rating member={row} />
                {yesNo(row.member)}
                {yesNo(row.paid)}
                <td class="wide-only">{change}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {more}
    </>
  );
}
