/** Between a tournament's settings and the values of its form. */
import type { Details } from "../net/types";
import { TEAM_ONLY } from "../teams/entry";
import type { Values } from "../ui/Form";

const RATING_LIMITS = ["conditions.minRating.rating", "conditions.maxRating.rating"];

export const USUAL: Values = {
  waitMinutes: "5",
  rated: true,
  hasChat: true,
  "conditions.bots": true,
};

/** As `datetime-local` spells it. */
export function localTime(ms: number): string {
  return new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function valuesOf(details: Details): Values {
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
    rated: details.rated,
    hasChat: details.hasChat,
    private: details.private,
    password: organiser?.password ?? "",
    "conditions.allowList": organiser?.allowList?.join("\n") ?? "",
    "conditions.minRating.rating": conditions.minRating,
    "conditions.maxRating.rating": conditions.maxRating,
    "conditions.bots": conditions.bots,
    [TEAM_ONLY]: details.teamMember ?? "",
  };
}

/** The request for what was `entered`. An edit names only what differs from `old`. */
export function requestOf(entered: Values, old?: Values): Values {
  const request = Object.fromEntries(
    Object.entries(entered).filter(([name, value]) => value !== (old ? old[name] : "")),
  );
  if (request.startDate) request.startDate = new Date(String(request.startDate)).getTime();
  for (const limit of RATING_LIMITS) if (old?.[limit] && !(limit in entered)) request[limit] = 0;
  // Left out, it would follow the entry code.
  if ("private" in entered) request.private = entered.private;
  if (entered.overTheBoard) request.rated = false;
  return request;
}
