import type { TournamentPage } from "../../../net/contract";
import { localTime } from "../../../organise/settings";
import type { Values } from "../../../ui/Form";
import type { System } from "../..";
import numbers from "./championship.json";
import { t } from "./text";

const EVENING_HOUR = 19;

/** `usual` holds the system's own fields, and `blitz` what a blitz evening changes of them. */
export function presets(usual: Values, blitz: Values): System["presets"] {
  // A start in five minutes would pair round 1 while the desk is still taking entries.
  const tomorrow = new Date();
  tomorrow.setHours(24 + EVENING_HOUR, 0, 0, 0);
  const championship = () => ({
    ...numbers,
    ...usual,
    name: t.championship,
    trophy: t.championship,
    waitMinutes: "",
    startDate: localTime(tomorrow.getTime()),
  });
  const casual = { "conditions.membersOnly": false, playoff: false, roundInterval: "30" };
  const free = { entryFee: 0, prizes: "", ratingPrize: 0 };
  return [
    {
      label: () => t.championship,
      get values() {
        return championship();
      },
    },
    {
      label: () => t.inHall,
      get values() {
        return { ...championship(), overTheBoard: true, roundInterval: "manual" };
      },
    },
    {
      label: () => t.blitz,
      values: {
        ...numbers,
        ...usual,
        ...casual,
        ...free,
        clockTime: 3,
        clockIncrement: 2,
        ...blitz,
      },
    },
  ];
}

export function values(details: TournamentPage): Values {
  const { playoff, playoffTwo, playoffThree, playoffFour } = details;
  const { currency, entryFee, ratingPrize, sharePrizes, trophy = "" } = details;
  return {
    ...{ playoff, playoffTwo, playoffThree, playoffFour },
    ...{ currency, entryFee, ratingPrize, sharePrizes, trophy },
    overTheBoard: Boolean(details.overTheBoard),
    "conditions.membersOnly": details.conditions.membersOnly,
    roundInterval: String(details.roundInterval),
    prizes: details.prizes?.join(","),
    bandPrizes: details.bandPrizes?.join(","),
    onePrizeEach: details.onePrizeEach,
    tieBreaks: details.tieBreaks?.join(","),
  };
}
