/** What the preview and the list of members show alike. */

import { useState } from "preact/hooks";
import { word } from "../i18n/texts";
import type { RosterMember } from "../net/contract";
import { sources, t } from "./text";

const ROWS_AT_ONCE = 200;

export function Name({ member }: { member: RosterMember }) {
  return (
    <>
      <b>{member.name}</b> <small>{member.username}</small>
    </>
  );
}

export function Rating({ member }: { member: RosterMember }) {
  return (
    <td>
      <b>{member.rating ?? "–"}</b> <small>{word(sources, member.ratingSource)}</small>
    </td>
  );
}

/** The first of what may be thousands of rows, and a button for the next ones. */
export function useFirstRows<T>(rows: T[]) {
  const [count, setCount] = useState(ROWS_AT_ONCE);
  const more = rows.length > count && (
    <button type="button" onClick={() => setCount(count + ROWS_AT_ONCE)}>
      {t.showMore({ n: rows.length - count })}
    </button>
  );
  return [rows.slice(0, count), more] as const;
}
