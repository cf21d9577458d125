import type { ImportColumn } from "../net/contract";
import { columnKinds, t } from "./text";

interface Props {
  columns: ImportColumn[];
  /** What the admin has said, by column letter. */
  told: Record<string, string>;
  tell: (column: string, kind: string) => void;
}

/** How each column of the file was read, for the admin to correct. */
export function Columns({ columns, told, tell }: Props) {
  return (
    <fieldset class="file-columns">
      <legend>{t.columns}</legend>
      {columns.map(({ column, heading, example, readAs }) => (
        <div key={column} class="field">
          <label for={`column-${column}`}>
            {t.column({ column })}
            {heading && ` (${heading})`}
          </label>
          <select
            id={`column-${column}`}
            value={told[column] ?? readAs}
            onChange={(event) => tell(column, event.currentTarget.value)}
          >
            {readAs === "undecided" && (
              <option value="undecided" disabled>
                {t.undecided}
              </option>
            )}
            {Object.entries(columnKinds).map(([kind, text]) => (
              <option key={kind} value={kind}>
                {text}
              </option>
            ))}
          </select>
          <small>{example}</small>
        </div>
      ))}
    </fieldset>
  );
}
