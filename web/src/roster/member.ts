export interface Member {
  username: string;
  name: string;
  member: boolean;
  paid: boolean;
  rating: number | null;
  ratingSource: string;
  override?: { by: string; at: number; reason: string };
}

/** `GET /api/roster` */
export interface Listed extends Member {
  hasCard: boolean;
  hasSignedIn: boolean;
}

export function memberPath({ username }: Member): string {
  return `/api/roster/member/${username}`;
}
