/** Between a tournament's settings and the values of its form. */
import type { TournamentPage } from "../net/contract";
import { TEAM_ONLY } from "../teams/entry";
import type { Values } from "../ui/Form";
import { t } from "./text";

const RATING_LIMITS = ["conditions.minRating.rating", "conditions.maxRating.rating"];
const ALWAYS_KEPT = /^(name|trophy|currency|waitMinutes|startDate|nbLeaders|conditions\..*)$/;

export const USUAL: Values = {
  waitMinutes: "5",
  variant: "standard",
  rated: true,
  hasChat: true,
  "conditions.bots": true,
};

/** As `datetime-local` spells it. */
export function localTime(ms: number): string {
  return new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function valuesOf(details: TournamentPage): Values {
  const { clock, conditions, organiser } = details;
  return {
    name: details.fullName,
    description: details.description ?? "",
    armageddon: details.armageddon,
    clockTime: clock.initial / 60,
    blackClockTime: clock.blackInitial && clock.blackInitial / 60,
    clockIncrement: clock.increment,
    waitMinutes: "",
    startDate: localTime(details.startsAt),
    firstMoveSeconds: details.firstMoveSeconds,
    spectatorDelay: details.spectatorDelay,
    variant: details.variant,
    position: details.position?.fen,
    nbOpenings: details.nbOpenings,
    rated: details.rated,
    hasChat: details.hasChat,
    private: details.private,
    publishNames: Boolean(details.publishNames),
    password: organiser?.password ?? "",
    "conditions.allowList": organiser?.allowList?.join("\n") ?? "",
    "conditions.minRating.rating": conditions.minRating,
    "conditions.maxRating.rating": conditions.maxRating,
    "conditions.bots": conditions.bots,
    [TEAM_ONLY]: details.teamMember ?? "",
  };
}

/**
 * The request for what was `entered`, in a form that opened on `old` if this is an edit. It names
 * all that the form shows, because the server fills a gap from other fields: Black's time from
 * White's, `private` from the entry code.
 */
export function requestOf(entered: Values, old?: Values): Values {
  const { startDate, ...request } = entered;
  request.name = String(entered.name).trim() || t.usualName;
  // The form has no seconds, so a start that was left alone is not sent back.
  if (startDate && startDate !== old?.startDate)
    request.startDate = new Date(String(startDate)).getTime();
  if (entered.armageddon) request.blackClockTime ??= (Number(entered.clockTime) * 4) / 5;
  if (entered.armageddon && old?.handicap) request.handicap = false;
  request.firstMoveSeconds ??= "auto";
  if (old?.spectatorDelay) request.spectatorDelay ??= 0;
  for (const limit of RATING_LIMITS) request[limit] ??= 0;
  if (!old) request.timeZone ??= Intl.DateTimeFormat().resolvedOptions().timeZone;
  return request;
}

/** What the organiser has entered over the values of a preset. */
export function changesOf(entered: Values, preset: Values): Values {
  const isChanged = ([field, value]: [string, Values[string]]) =>
    value !== (preset[field] ?? (typeof value === "boolean" ? false : ""));
  const changes = Object.fromEntries(Object.entries(entered).filter(isChanged));
  return changes.startDate ? { ...changes, waitMinutes: "" } : changes;
}

/** What stays of the organiser's `changes` on choosing a preset: all but the way of playing. */
export function keptOf(changes: Values, presets: Values[]): Values {
  const stays = (field: string) =>
    ALWAYS_KEPT.test(field) ||
    (field !== "blackClockTime" && !presets.some((values) => field in values));
  return Object.fromEntries(Object.entries(changes).filter(([field]) => stays(field)));
}
