/** What a Swiss and a round robin have in common, which is all but their settings and rules. */
import "./rounds.css";
import "./boards.css";
import "./print.css";
import type { Head } from "../../net/types";
import { Body } from "./Body";
import { Entry } from "./Entry";
import { money } from "./notation";
import { Progress } from "./Progress";
import { Projected } from "./Projected";
import { t } from "./text";

function facts(head: Head): string[] {
  const isCounted = head.system === "swiss" || head.nbPlayers > 1;
  const games = head.gamesPerPairing ?? 1;
  return [
    isCounted ? t.nbRounds({ n: head.nbRounds ?? 0 }) : "",
    games > 2 ? t.gamesEach({ n: games }) : games === 2 ? t.double : "",
    head.overTheBoard ? t.overTheBoard : "",
    head.conditions.membersOnly ? t.membersOnly : "",
    head.entryFee ? t.fee({ amount: money(head.entryFee, head) }) : "",
  ];
}

export const inRounds = { Wide: Progress, Body, Entry, Projected, facts, hasHall: true };
