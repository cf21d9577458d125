/** Ratings, series, the arbiter's evening and imports. */
export const year = {
  "notMember.ratingList": "Seuls les membres du club peuvent voir sa liste",
};
