import { dateTime, speeds, timeControl } from "../i18n/format";
import { word } from "../i18n/texts";
import type { Listing } from "../net/contract";
import type { Head } from "../net/types";
import { startFacts } from "../starts/text";
import { systemName, systemOf } from "../systems";
import { TeamOnlyChip } from "../teams/entry";
import { t } from "./text";

/** Such as `3+2 Blitz`. */
export function pace({ clock, armageddon, perf }: Listing | Head): string {
  return `${timeControl(clock)} ${armageddon ? "Armageddon" : (word(speeds, perf.key) ?? "")}`;
}

export function Heading({ head, facts = [] }: { head: Head; facts?: string[] }) {
  const { allowList, minRating, maxRating, bots } = head.conditions;
  const all = [
    ...startFacts(head).filter((fact) => !pace(head).endsWith(fact)),
    ...facts,
    head.rated ? t.rated : !head.overTheBoard && t.casual,
    t.players({ n: head.nbPlayers }),
    head.private && t.private,
    head.hidden && t.hidden,
    allowList && t.byList,
    minRating && t.minRating({ n: minRating }),
    maxRating && t.maxRating({ n: maxRating }),
    !bots && t.noBots,
  ];
  return (
    <div class="heading">
      <p class="eyebrow">
        {systemName(systemOf(head))} · {dateTime(head.startsAt)} · {t.by({ name: head.createdBy })}
      </p>
      <h1>{head.fullName}</h1>
      <p class="row">
        <span class="chip hot">{pace(head)}</span>
        {all.filter(Boolean).map((fact) => (
          <span key={fact} class="chip">
            {fact}
          </span>
        ))}
        {head.teamMember && <TeamOnlyChip id={head.teamMember} />}
      </p>
    </div>
  );
}
