/** What the server sends. Made by `python -m tools.contract`: do not edit. */

/**
 * How a plan departs from the exemptions that were asked for.
 */
export type Adjustment = "extraRound" | "roundDropped" | "topSeeds";
/**
 * Lichess's words. `fromPosition` is standard chess from any start but the usual one.
 */
export type Variant1 = "chess960" | "fromPosition" | "standard";
export type Speed = "blitz" | "bullet" | "classical" | "rapid" | "ultraBullet";
export type Color = "black" | "white";
export type PairBy = "rank" | "rating";
/**
 * The values are stable words for programs and translations; `text` is for people.
 */
export type Reason =
  | "aborted"
  | "berserkStreakWin"
  | "berserkWin"
  | "draw"
  | "drawSinceLastWin"
  | "earlyDraw"
  | "longDraw"
  | "loss"
  | "repeatedDraw"
  | "shortBerserkStreakWin"
  | "shortBerserkWin"
  | "streakDraw"
  | "streakWin"
  | "win";
export type Power = "admin" | "arbiter" | "coOrganiser" | "moderator" | "organiser" | "teamLeader";
export type Draw = "everyRound" | "lot" | "seed";
export type Verdict = "0-0F" | "0-1" | "0-1F" | "1-0" | "1-0F" | "1/2-1/2";
/**
 * Why a player has no game in a round.
 */
export type Bye = "absent" | "notEntered" | "pairing" | "requested" | "rest" | "unpaid";
export type Cause = "adjustment" | "correction" | "game" | "import" | "opening" | "void";
export type Change = "created" | "linked" | "unchanged" | "updated";
/**
 * Who may chat in a team's tournament.
 */
export type ChatFor = "everyone" | "leaders" | "members";
/**
 * `members` are those of the roster. `staff` are admins, moderators and trusted arbiters.
 */
export type Circle = "everyone" | "members" | "staff";
export type TieBreak =
  | "AOB"
  | "APPO"
  | "APRO"
  | "ARO"
  | "ARO/C1"
  | "BH"
  | "BH/C1"
  | "BH/C2"
  | "BH/M1"
  | "BH/M2"
  | "BPG"
  | "BWG"
  | "DE"
  | "FB"
  | "KS"
  | "PS"
  | "PS/C1"
  | "PTP"
  | "REP"
  | "SB"
  | "SB/C1"
  | "TPR"
  | "WIN"
  | "WON";
/**
 * Lichess's words: one for each speed of standard chess, and one for all of Chess960.
 */
export type PerfType = "blitz" | "bullet" | "chess960" | "classical" | "rapid" | "ultraBullet";
/**
 * Lichess's words for how a game stands.
 */
export type Status =
  | "aborted"
  | "draw"
  | "insufficientMaterialClaim"
  | "mate"
  | "noStart"
  | "outoftime"
  | "resign"
  | "stalemate"
  | "started"
  | "timeout"
  | "unknownFinish";
/**
 * 10 is to come, 20 is in play and 30 is finished.
 */
export type Stage = 10 | 20 | 30;
/**
 * A role on the whole site.
 */
export type Office = "admin" | "arbiter" | "moderator";
export type ReportKind = "abuse" | "cheat" | "name" | "other";
export type Stall = "deadEnd" | "engineFailed" | "tooFewPlayers";
/**
 * Who may make an account: anyone, those with an invitation link, or nobody.
 */
export type SignUp = "closed" | "invite" | "open";
export type ClientFrame =
  | MoveRequest
  | JoinTournamentRequest
  | ReadyRequest
  | UnreadyRequest
  | PauseRequest
  | WatchRequest
  | UnwatchRequest
  | ResignRequest
  | DrawRequest
  | DeclineDrawRequest
  | TakebackRequest
  | DeclineTakebackRequest
  | NoticesRequest
  | BerserkRequest
  | AbortRequest
  | ClaimRequest
  | BoardLateRequest
  | EvaluationRequest
  | PingRequest
  | EchoRequest;
export type ServerFrame =
  | GameStartFrame
  | JoinedFrame
  | AckFrame
  | PongFrame
  | ErrorFrame
  | GameFrame
  | MoveFrame
  | BerserkFrame
  | DrawOfferFrame
  | DrawDeclineFrame
  | TakebackOfferFrame
  | TakebackDeclineFrame
  | TakebackFrame
  | ClockFrame
  | GameEndFrame
  | TournamentFrame
  | StandingsFrame
  | MeFrame
  | WaitingFrame
  | ScoreFrame
  | RatingFrame
  | TournamentEndFrame
  | OpponentGoneFrame
  | ChatFrame
  | MuteFrame
  | ChatLineFrame
  | NoticesFrame
  | ChallengeFrame
  | ChallengeCanceledFrame
  | ChallengeDeclinedFrame;

export interface Contract {
  AbortRequest?: AbortRequest;
  AckFrame?: AckFrame;
  Adjustment?: Adjustment;
  AfterSignIn?: AfterSignIn;
  AnyChallenge?: AnyChallenge;
  AppAnswer?: AppAnswer;
  AppToken?: AppToken;
  AppWish?: AppWish;
  ArenaHead?: ArenaHead;
  ArenaListing?: ArenaListing;
  ArenaRow?: ArenaRow;
  ArenaSheet?: ArenaSheet;
  AuditLine?: AuditLine;
  Award?: Award;
  BattleListing?: BattleListing;
  BattleTeamIds?: BattleTeamIds;
  BattleTeams?: BattleTeams;
  BerserkFrame?: BerserkFrame;
  BerserkRequest?: BerserkRequest;
  BoardLateRequest?: BoardLateRequest;
  BoardMoves?: BoardMoves;
  BotToken?: BotToken;
  Bracket?: Bracket;
  Bye?: Bye;
  Candidate?: Candidate;
  Cause?: Cause;
  ChallengeCanceledFrame?: ChallengeCanceledFrame;
  ChallengeClock?: ChallengeClock;
  ChallengeDeclinedFrame?: ChallengeDeclinedFrame;
  ChallengeFrame?: ChallengeFrame;
  ChallengePerf?: ChallengePerf;
  Champion?: Champion;
  Change?: Change;
  ChangedGame?: ChangedGame;
  ChatFor?: ChatFor;
  ChatFrame?: ChatFrame;
  ChatHistory?: ChatHistory;
  ChatLineFrame?: ChatLineFrame;
  ChatMessage?: ChatMessage;
  Circle?: Circle;
  ClaimRequest?: ClaimRequest;
  ClearRuling?: ClearRuling;
  Climb?: Climb;
  Climbs?: Climbs;
  Clock?: Clock;
  ClockFrame?: ClockFrame;
  ClockInMs?: ClockInMs;
  Color?: Color;
  Compat?: Compat;
  ConditionVerdict?: ConditionVerdict;
  Conditions?: Conditions;
  CountsRuling?: CountsRuling;
  Crosstable?: Crosstable;
  CrosstableCell?: CrosstableCell;
  CrosstableLine?: CrosstableLine;
  CrowdEntered?: CrowdEntered;
  CupHead?: CupHead;
  CupPlayer?: CupPlayer;
  CupRound?: CupRound;
  CupRow?: CupRow;
  DeclineDrawRequest?: DeclineDrawRequest;
  DeclineTakebackRequest?: DeclineTakebackRequest;
  DisqualificationPreview?: DisqualificationPreview;
  Draw?: Draw;
  DrawDeclineFrame?: DrawDeclineFrame;
  DrawOfferFrame?: DrawOfferFrame;
  DrawRequest?: DrawRequest;
  Duel?: Duel;
  Duellist?: Duellist;
  EchoRequest?: EchoRequest;
  Entered?: Entered;
  ErrorFrame?: ErrorFrame;
  Evaluation?: Evaluation;
  EvaluationRequest?: EvaluationRequest;
  Evaluations?: Evaluations;
  EventPreview?: EventPreview;
  Expiration?: Expiration;
  ExportedClock?: ExportedClock;
  ExportedEvent?: ExportedEvent;
  ExportedGame?: ExportedGame;
  ExportedPlayers?: ExportedPlayers;
  ExportedSeat?: ExportedSeat;
  ExportedUser?: ExportedUser;
  Featured?: Featured;
  FilePlayer?: FilePlayer;
  FilePreview?: FilePreview;
  Fixture?: Fixture;
  FoundPlayers?: FoundPlayers;
  FoundTeams?: FoundTeams;
  FoundUsers?: FoundUsers;
  FullProfile?: FullProfile;
  GameChatMessage?: GameChatMessage;
  GameCounts?: GameCounts;
  GameEndFrame?: GameEndFrame;
  GameFinishLine?: GameFinishLine;
  GameFrame?: GameFrame;
  GameFullLine?: GameFullLine;
  GameMeta?: GameMeta;
  GameStartFrame?: GameStartFrame;
  GameStartLine?: GameStartLine;
  GameStateLine?: GameStateLine;
  HouseBotEntries?: HouseBotEntries;
  HouseBotEntry?: HouseBotEntry;
  IfDrawn?: IfDrawn;
  ImportColumn?: ImportColumn;
  ImportProblem?: ImportProblem;
  ImportProblems?: ImportProblems;
  ImportReport?: ImportReport;
  ImportedRow?: ImportedRow;
  Invitation?: Invitation;
  Invitations?: Invitations;
  IssuedToken?: IssuedToken;
  JoinRequest?: JoinRequest;
  JoinTournamentRequest?: JoinTournamentRequest;
  JoinedFrame?: JoinedFrame;
  LedgerEntry?: LedgerEntry;
  LedgerEvent?: LedgerEvent;
  Liberties?: Liberties;
  LichessSwiss?: LichessSwiss;
  LichessSwissResult?: LichessSwissResult;
  LightUser?: LightUser;
  ListedMember?: ListedMember;
  ListedRating?: ListedRating;
  ListedToken?: ListedToken;
  Listing?: Listing;
  LobbyPage?: LobbyPage;
  MatchStats?: MatchStats;
  Me?: Me;
  MeFrame?: MeFrame;
  MoveFrame?: MoveFrame;
  MoveRequest?: MoveRequest;
  MuteFrame?: MuteFrame;
  NameChange?: NameChange;
  NewSignUpLink?: NewSignUpLink;
  NextSwissRound?: NextSwissRound;
  Notice?: Notice;
  NoticeList?: NoticeList;
  NoticesFrame?: NoticesFrame;
  NoticesRequest?: NoticesRequest;
  NowPlaying?: NowPlaying;
  NumberedStatus?: NumberedStatus;
  Office?: Office;
  Ok?: Ok;
  OpenChallenges?: OpenChallenges;
  OpenTo?: OpenTo;
  Opening?: Opening;
  Opponent?: Opponent;
  OpponentGoneFrame?: OpponentGoneFrame;
  Organiser?: Organiser;
  OwnAccount?: OwnAccount;
  OwnData?: OwnData;
  OwnEntry?: OwnEntry;
  OwnGame?: OwnGame;
  OwnLine?: OwnLine;
  PairBy?: PairBy;
  PairedByHand?: PairedByHand;
  Pairing?: Pairing;
  PairingRuling?: PairingRuling;
  PauseRequest?: PauseRequest;
  PerfName?: PerfName;
  PerfType?: PerfType;
  PingRequest?: PingRequest;
  Placing?: Placing;
  PlanAdjustment?: PlanAdjustment;
  PlayedResult?: PlayedResult;
  PlayedTournament?: PlayedTournament;
  Player?: Player;
  PlayerPage?: PlayerPage;
  PlayerRuling?: PlayerRuling;
  Playoff?: Playoff;
  PlayoffPart?: PlayoffPart;
  PlayoffPlayer?: PlayoffPlayer;
  PongFrame?: PongFrame;
  Position?: Position;
  Positions?: Positions;
  Power?: Power;
  PrintedCard?: PrintedCard;
  PrintedCards?: PrintedCards;
  PrizeList?: PrizeList;
  Profile?: Profile;
  Progress?: Progress;
  Qualified?: Qualified;
  RatingFrame?: RatingFrame;
  RatingHistory?: RatingHistory;
  RatingLedger?: RatingLedger;
  RatingList?: RatingList;
  RatingOverride?: RatingOverride;
  ReadyRequest?: ReadyRequest;
  RealName?: RealName;
  Reason?: Reason;
  Refusal?: Refusal;
  RepairRuling?: RepairRuling;
  Report?: Report;
  ReportKind?: ReportKind;
  ResignRequest?: ResignRequest;
  ResultRow?: ResultRow;
  ResultRuling?: ResultRuling;
  Review?: Review;
  ReviewFigure?: ReviewFigure;
  ReviewedGame?: ReviewedGame;
  ReviewedGames?: ReviewedGames;
  ReviewedMove?: ReviewedMove;
  ReviewedPlayer?: ReviewedPlayer;
  RosterMember?: RosterMember;
  Round?: Round;
  RoundBye?: RoundBye;
  RoundList?: RoundList;
  RoundRobinHead?: RoundRobinHead;
  RoundsHead?: RoundsHead;
  RoundsRow?: RoundsRow;
  RoundsRuling?: RoundsRuling;
  RoundsSheet?: RoundsSheet;
  RoundsStats?: RoundsStats;
  RoundsWarning?: RoundsWarning;
  Row?: Row;
  Ruling?: Ruling;
  Rulings?: Rulings;
  Sanctions?: Sanctions;
  ScoreFrame?: ScoreFrame;
  Scorer?: Scorer;
  SeasonLine?: SeasonLine;
  SeasonResult?: SeasonResult;
  SeatedPlayer?: SeatedPlayer;
  SeriesDate?: SeriesDate;
  SeriesLine?: SeriesLine;
  SeriesList?: SeriesList;
  SeriesOrganiser?: SeriesOrganiser;
  SeriesPage?: SeriesPage;
  ServerInfo?: ServerInfo;
  ShownChallenge?: ShownChallenge;
  Side?: Side;
  SideClock?: SideClock;
  SignInLink?: SignInLink;
  SignUp?: SignUp;
  SignUpLink?: SignUpLink;
  Site?: Site;
  Sought?: Sought;
  Speed?: Speed;
  SpeedRecord?: SpeedRecord;
  StaffMember?: StaffMember;
  Stage?: Stage;
  Stall?: Stall;
  Stalled?: Stalled;
  Standing?: Standing;
  StandingsFrame?: StandingsFrame;
  StartedGame?: StartedGame;
  Status?: Status;
  Strength?: Strength;
  SwissClock?: SwissClock;
  SwissHead?: SwissHead;
  TakebackDeclineFrame?: TakebackDeclineFrame;
  TakebackFrame?: TakebackFrame;
  TakebackOfferFrame?: TakebackOfferFrame;
  TakebackRequest?: TakebackRequest;
  TeamApplicant?: TeamApplicant;
  TeamDetails?: TeamDetails;
  TeamJoined?: TeamJoined;
  TeamLeader?: TeamLeader;
  TeamMember?: TeamMember;
  TeamRow?: TeamRow;
  TeamStandings?: TeamStandings;
  TeamWinner?: TeamWinner;
  Tie?: Tie;
  TieBreak?: TieBreak;
  TimeRuling?: TimeRuling;
  TokenTest?: TokenTest;
  TopPerf?: TopPerf;
  TopUser?: TopUser;
  TopUsers?: TopUsers;
  TournamentClock?: TournamentClock;
  TournamentEndFrame?: TournamentEndFrame;
  TournamentFrame?: TournamentFrame;
  TournamentLists?: TournamentLists;
  TournamentPage?: TournamentPage;
  TournamentPerf?: TournamentPerf;
  Trophies?: Trophies;
  Trophy?: Trophy;
  UnreadyRequest?: UnreadyRequest;
  UnwatchRequest?: UnwatchRequest;
  UserStatus?: UserStatus;
  Verdict?: Verdict;
  Verdicts?: Verdicts;
  WaitingFrame?: WaitingFrame;
  WatchRequest?: WatchRequest;
  WayIn?: WayIn;
  WebhookSettings?: WebhookSettings;
  Winner?: Winner;
  WinnerName?: WinnerName;
  WonTournament?: WonTournament;
  "app.features.formats.fixtures.schemas.Person"?: Person;
  "app.features.games.schemas.Variant"?: Variant;
  "app.features.pool.lobby.Person"?: Person1;
  "arena.game.start.Variant"?: Variant1;
  ClientFrame?: ClientFrame;
  ServerFrame?: ServerFrame;
}
/**
 * Only the game of a challenge, and only until both sides have moved.
 */
export interface AbortRequest {
  type: "abort";
  game: string;
}
/**
 * The move that you sent was already stored.
 */
export interface AckFrame {
  type: "ack";
  game: string;
  ply: number;
}
export interface AfterSignIn {
  /**
   * The path to go to
   */
  next: string;
}
/**
 * A direct challenge, or an open one, which is played by the first two who accept it.
 */
export interface AnyChallenge {
  /**
   * Also the id of its game
   */
  id: string;
  url: string;
  status: "accepted" | "canceled" | "created" | "declined";
  createdBy: string;
  /**
   * In an open one, the first who accepted
   */
  challenger: Player | null;
  destUser: Player | null;
  variant: Variant;
  rated: boolean;
  speed: Speed;
  perf: ChallengePerf;
  timeControl: ChallengeClock;
  opponentClock?: SideClock;
  /**
   * If a start is given
   */
  initialFen?: string;
  /**
   * What the challenger asked for
   */
  color: "black" | "random" | "white";
  finalColor?: Color;
  direction?: "in" | "out";
  /**
   * Milliseconds since 1970
   */
  expiresAt: number;
  /**
   * The game before, if it is a rematch
   */
  rematchOf?: string;
  declineReason?: string;
  declineReasonKey?: string;
  open?: OpenTo;
  urlWhite?: string;
  urlBlack?: string;
  name?: string;
}
export interface Player {
  /**
   * The name in lower case
   */
  id: string;
  name: string;
  title?: "BOT";
  rating: number;
  provisional?: boolean;
  /**
   * In a team battle
   */
  team?: string;
}
export interface Variant {
  key: Variant1;
  name: string;
  short: string;
}
export interface ChallengePerf {
  name: string;
  /**
   * Always empty
   */
  icon: string;
}
/**
 * In seconds.
 */
export interface ChallengeClock {
  type: "clock";
  limit: number;
  increment: number;
  /**
   * Such as 3+2
   */
  show: string;
}
export interface SideClock {
  initial: number;
  increment: number;
}
export interface OpenTo {
  /**
   * The only two who may accept, if any
   */
  userIds?: string[];
}
export interface AppAnswer {
  /**
   * `redirect_uri`, with `code` or `error`, and `state`
   */
  url: string;
}
export interface AppToken {
  token_type: "Bearer";
  access_token: string;
  /**
   * Seconds
   */
  expires_in: number;
}
export interface AppWish {
  /**
   * The site or the app that would get the token
   */
  destination: string;
  scopes: string[];
}
export interface ArenaHead {
  pairingsClosed: boolean;
  teamBattle?: BattleTeams;
  /**
   * The best ten teams
   */
  teamStanding?: TeamRow[];
}
export interface BattleTeams {
  /**
   * By id, a name and, as on Lichess, no flair
   */
  teams: {
    /**
     * @minItems 2
     * @maxItems 2
     */
    [k: string]: [string, null];
  };
  nbLeaders: number;
}
export interface TeamRow {
  rank: number;
  id: string;
  name: string;
  score: number;
  /**
   * The tie-break: the sum of its scoring players'
   */
  performance: number;
  nbPlayers: number;
  /**
   * Those whose scores count
   */
  players: TeamLeader[];
}
export interface TeamLeader {
  user: Scorer;
  score: number;
  performance: number;
}
export interface Scorer {
  id: string;
  name: string;
  title?: "BOT";
}
export interface ArenaListing {
  minutes: number;
  /**
   * Milliseconds since 1970
   */
  finishesAt: number;
  berserkable: boolean;
  streakable: boolean;
  pairBy: PairBy;
  /**
   * The higher-rated player of a game has less time
   */
  handicap?: boolean;
  teamWinner?: TeamWinner;
}
export interface TeamWinner {
  id: string;
  name: string;
}
export interface ArenaRow {
  sheet?: ArenaSheet;
  performance?: number;
}
export interface ArenaSheet {
  /**
   * A digit a game, newest first
   */
  scores: string;
  /**
   * Whether the next game counts double. Not in results
   */
  fire?: boolean;
  /**
   * For the latest 20 scores. Not in results
   */
  reasons?: Reason[];
}
export interface AuditLine {
  id?: string;
  /**
   * Milliseconds since 1970
   */
  at: number;
  /**
   * A user's id. The command line has none
   */
  by?: string;
  power: Power;
  /**
   * The route, as `POST /api/user/{name}/ban`, or the command
   */
  action: string;
  /**
   * The id of whom it was about
   */
  user?: string;
  /**
   * The `{id}` of the route
   */
  target?: string;
  reason?: string;
  /**
   * The other fields. Free text and secrets show as …
   */
  details: {
    [k: string]: string;
  };
}
export interface Award {
  name: string;
  /**
   * From the roster, for readers who may see real names
   */
  displayName?: string;
  /**
   * Someone else on the roster has the same name
   */
  namesake?: boolean;
  title?: "BOT";
  pairingRating?: number;
  removed?: boolean;
  score: number;
  prize: "band" | "place" | "ratingGain";
  /**
   * Such as `rating:0-1599`. The places are within it
   */
  band?: string;
  /**
   * The first and last place shared
   *
   * @minItems 2
   * @maxItems 2
   */
  places?: [number, number];
  ratingGain?: number;
  amount: number;
}
export interface BattleListing {
  teamBattle: BattleTeamIds;
}
export interface BattleTeamIds {
  teams: string[];
  nbLeaders: number;
}
/**
 * This side went berserk.
 */
export interface BerserkFrame {
  type: "berserk";
  game: string;
  /**
   * The number of the game's last event
   */
  seq: number;
  /**
   * White's clock, in milliseconds
   */
  wtime: number;
  /**
   * Black's clock, in milliseconds
   */
  btime: number;
  /**
   * Milliseconds left for a first move
   */
  countdown?: number;
  color: Color;
}
/**
 * In an arena, give up time for the chance of an extra point.
 */
export interface BerserkRequest {
  type: "berserk";
  game: string;
}
/**
 * Once a game: the board appeared this late. The countdown gets up to 5 s back.
 */
export interface BoardLateRequest {
  type: "boardLate";
  game: string;
  lateMs: number;
}
export interface BoardMoves {
  /**
   * In SAN
   */
  moves: string[];
  /**
   * The start, and the position after each move
   */
  fens: string[];
}
export interface BotToken {
  username: string;
  /**
   * The secret, shown only now
   */
  token: string;
}
/**
 * With fewer than two players it has no plan, from `size` to `adjustments`.
 */
export interface Bracket {
  /**
   * When it changes, read the documents again
   */
  version: number;
  /**
   * Until the draw; names that a lot will place are left out
   */
  preview: boolean;
  draw: Draw;
  /**
   * Named in `prequalified` or `byes`, and not entered
   */
  notEntered: string[];
  size?: number;
  byes?: number;
  prequalifiedEnterRound?: number;
  adjustments?: PlanAdjustment[];
  /**
   * Milliseconds since 1970
   */
  drawnAt?: number;
  players: CupPlayer[];
  rounds: CupRound[];
  thirdPlace?: Tie;
  winner?: string;
  /**
   * Games set aside by a correction
   */
  superseded?: Fixture[];
}
export interface PlanAdjustment {
  code: Adjustment;
  text: string;
}
export interface CupPlayer {
  name: string;
  /**
   * From the roster, for readers who may see real names
   */
  displayName?: string;
  /**
   * Someone else on the roster has the same name
   */
  namesake?: boolean;
  title?: "BOT";
  pairingRating?: number;
  removed?: boolean;
  /**
   * Before the round, or in a match's latest stage
   */
  score?: number;
  seed: number;
  entersRound: number;
  prequalified?: boolean;
  bye?: boolean;
}
export interface CupRound {
  round: number;
  /**
   * When its fresh draw was made
   */
  drawnAt?: number;
  matches: Tie[];
}
export interface Tie {
  /**
   * `2.3` is match 3 of round 2
   */
  id: string;
  sides: Side[];
  players?: Person[];
  games?: Fixture[];
  winner?: string;
}
/**
 * A line of a match: a `name` once it is known, and the `source` match or kind of `entry`.
 */
export interface Side {
  name?: string;
  source?: string;
  entry?: "bye" | "direct" | "prequalified";
}
export interface Person {
  name: string;
  /**
   * From the roster, for readers who may see real names
   */
  displayName?: string;
  /**
   * Someone else on the roster has the same name
   */
  namesake?: boolean;
  title?: "BOT";
  pairingRating?: number;
  removed?: boolean;
  /**
   * Before the round, or in a match's latest stage
   */
  score?: number;
}
/**
 * A game that must be played. Over the board it is `waiting` until it has a result.
 */
export interface Fixture {
  /**
   * What the arbiter names to enter its result
   */
  slot: string;
  white: Person;
  black: Person;
  clock: Clock;
  status: "over" | "playing" | "waiting";
  gameId?: string;
  result?: Verdict;
  winner?: Color;
  ruled?: boolean;
  /**
   * They were attached to a game over the board
   */
  hasMoves?: boolean;
  colorsByLot?: boolean;
  /**
   * Absent for the usual start of standard chess
   */
  initialFen?: string;
  /**
   * In a round
   */
  board?: number;
  /**
   * In a match, from 1
   */
  stage?: number;
}
/**
 * In seconds. Only Armageddon has `blackInitial` and `incrementFromMove`.
 */
export interface Clock {
  initial: number;
  increment: number;
  blackInitial?: number;
  incrementFromMove?: number;
  black?: SideClock;
}
export interface Candidate {
  username: string;
  name: string;
  rating?: number;
}
/**
 * To both sides, when it is withdrawn or expires.
 */
export interface ChallengeCanceledFrame {
  type: "challengeCanceled";
  challenge: ShownChallenge;
  compat: Compat;
}
/**
 * A challenge as one of its two players sees it.
 */
export interface ShownChallenge {
  /**
   * Also the id of its game
   */
  id: string;
  url: string;
  status: "accepted" | "canceled" | "created" | "declined";
  createdBy: string;
  challenger: Player;
  destUser: Player;
  variant: Variant;
  rated: boolean;
  speed: Speed;
  perf: ChallengePerf;
  timeControl: ChallengeClock;
  opponentClock?: SideClock;
  /**
   * If a start is given
   */
  initialFen?: string;
  /**
   * What the challenger asked for
   */
  color: "black" | "random" | "white";
  finalColor: Color;
  /**
   * `out` if you made it
   */
  direction: "in" | "out";
  /**
   * Milliseconds since 1970
   */
  expiresAt: number;
  /**
   * The game before, if it is a rematch
   */
  rematchOf?: string;
  declineReason?: string;
  declineReasonKey?: string;
  open?: OpenTo;
  urlWhite?: string;
  urlBlack?: string;
  name?: string;
}
/**
 * Which of Lichess's two APIs may play it.
 */
export interface Compat {
  bot: boolean;
  board: boolean;
}
/**
 * To both sides.
 */
export interface ChallengeDeclinedFrame {
  type: "challengeDeclined";
  challenge: ShownChallenge;
  compat: Compat;
}
/**
 * To both sides when it is made, and on connecting while it is open.
 *
 * An accepted one becomes a `gameStart` with its id.
 */
export interface ChallengeFrame {
  type: "challenge";
  challenge: ShownChallenge;
  compat: Compat;
}
export interface Champion {
  id: string;
  name: string;
  /**
   * From the roster, for readers who may see real names
   */
  displayName?: string;
  /**
   * Nothing but the lot put them first
   */
  byLot?: boolean;
  /**
   * Of the start, in the tournament's time zone
   */
  year: number;
  tournament: WonTournament;
}
export interface WonTournament {
  id: string;
  fullName: string;
  /**
   * Milliseconds since 1970
   */
  startsAt: number;
  nbPlayers: number;
  /**
   * It is the season of a series, and not a tournament
   */
  series?: boolean;
}
/**
 * `was` is left out for a game in play, and `gameId` for one in a hall.
 */
export interface ChangedGame {
  gameId?: string;
  white: string;
  black: string;
  was?: Verdict;
  result: Verdict;
}
/**
 * To a tournament's watchers, for each line of its chat.
 */
export interface ChatFrame {
  type: "chat";
  id: string;
  name: string;
  text: string;
  /**
   * Milliseconds since 1970
   */
  at: number;
  tournament: string;
}
export interface ChatHistory {
  /**
   * Oldest first, without those of the muted
   */
  lines: ChatMessage[];
  muted: string[];
}
export interface ChatMessage {
  id: string;
  name: string;
  text: string;
  /**
   * Milliseconds since 1970
   */
  at: number;
}
/**
 * To both players, for each line of their game's chat.
 */
export interface ChatLineFrame {
  type: "chatLine";
  game: string;
  room: "player" | "spectator";
  username: string;
  text: string;
}
/**
 * Claim the game from an opponent who has been gone long enough.
 */
export interface ClaimRequest {
  type: "claim";
  game: string;
  /**
   * Take a draw instead of the win
   */
  draw?: boolean;
}
/**
 * The type `clear`.
 */
export interface ClearRuling {
  slot: string;
  white: string;
  black: string;
  was: Verdict;
}
export interface Climb {
  name: string;
  /**
   * The time and the score after each game
   */
  points: [number, number][];
}
export interface Climbs {
  players: Climb[];
}
/**
 * Time was given back or added. It also ends the events sent for `since`.
 */
export interface ClockFrame {
  type: "clock";
  game: string;
  /**
   * The number of the game's last event
   */
  seq: number;
  /**
   * White's clock, in milliseconds
   */
  wtime: number;
  /**
   * Black's clock, in milliseconds
   */
  btime: number;
  /**
   * Milliseconds left for a first move
   */
  countdown?: number;
}
/**
 * In milliseconds. Only Armageddon has `blackInitial` and `incrementFromMove`.
 */
export interface ClockInMs {
  initial: number;
  increment: number;
  blackInitial?: number;
  incrementFromMove?: number;
  black?: SideClock;
}
export interface ConditionVerdict {
  condition: string;
  /**
   * `ok`, or why the reader does not meet it
   */
  verdict: string;
}
export interface Conditions {
  /**
   * Whether there is an entry code
   */
  password: boolean;
  /**
   * Whether only those on a list may enter
   */
  allowList: boolean;
  minRating?: number;
  maxRating?: number;
  bots: boolean;
  membersOnly: boolean;
}
/**
 * The type `counts`.
 */
export interface CountsRuling {
  counts: boolean;
}
export interface Crosstable {
  /**
   * When it changes, read the documents again
   */
  version: number;
  nbRounds: number;
  tieBreaks: TieBreak[];
  tieBreaksAfterRound: number;
  players: CrosstableLine[];
}
export interface CrosstableLine {
  name: string;
  /**
   * From the roster, for readers who may see real names
   */
  displayName?: string;
  /**
   * Someone else on the roster has the same name
   */
  namesake?: boolean;
  title?: "BOT";
  pairingRating?: number;
  removed?: boolean;
  score: number;
  /**
   * A player who was removed has none
   */
  rank?: number;
  /**
   * Their place, as drawn, among those who share their rank
   */
  lot?: number;
  /**
   * Their pairing number
   */
  number: number;
  ratingSource: string;
  withdraw?: boolean;
  /**
   * They left a round robin early, and no game of theirs counts
   */
  annulled?: boolean;
  unpaid?: boolean;
  /**
   * In a Swiss, the rounds with a half-point bye
   */
  byes?: number[];
  /**
   * After the last round that is over
   */
  tieBreaks: number[];
  rounds: CrosstableCell[];
}
/**
 * Either a `bye`, or a `slot` and an `opponent`. A game with no result has no `points`.
 */
export interface CrosstableCell {
  bye?: Bye;
  slot?: string;
  gameId?: string;
  color?: Color;
  opponent?: string;
  opponentRank?: number;
  points?: number;
  forfeit?: boolean;
}
export interface CrowdEntered {
  ok: boolean;
  /**
   * Those who were only invited, and have yet to accept
   */
  invited: string[];
  nbPlayers: number;
}
export interface CupHead {
  /**
   * When it changes, read the documents again
   */
  version: number;
  nbGames: number;
  isDrawn: boolean;
  draw: Draw;
  ladder: string;
  thirdPlace: boolean;
  prequalified: string[];
  byes: string[];
}
export interface CupRow {
  seed: number;
  /**
   * The latest that they have reached
   */
  round?: number;
  eliminated?: boolean;
  playsForThird?: boolean;
}
/**
 * Decline the draw on offer.
 */
export interface DeclineDrawRequest {
  type: "declineDraw";
  game: string;
}
/**
 * Decline the takeback that is asked for, or withdraw your own request.
 */
export interface DeclineTakebackRequest {
  type: "declineTakeback";
  game: string;
}
export interface DisqualificationPreview {
  tournaments: EventPreview[];
}
export interface EventPreview {
  id: string;
  name: string;
  games: ChangedGame[];
  podiumBefore: Placing[];
  podiumAfter: Placing[];
  /**
   * What each player's rating gains or loses
   */
  ratings: {
    [k: string]: number;
  };
}
export interface Placing {
  name: string;
  rank: number;
  score: number;
}
/**
 * This side declined a draw.
 */
export interface DrawDeclineFrame {
  type: "drawDecline";
  game: string;
  /**
   * The number of the game's last event
   */
  seq: number;
  /**
   * White's clock, in milliseconds
   */
  wtime: number;
  /**
   * Black's clock, in milliseconds
   */
  btime: number;
  /**
   * Milliseconds left for a first move
   */
  countdown?: number;
  color: Color;
}
/**
 * This side offers a draw.
 */
export interface DrawOfferFrame {
  type: "drawOffer";
  game: string;
  /**
   * The number of the game's last event
   */
  seq: number;
  /**
   * White's clock, in milliseconds
   */
  wtime: number;
  /**
   * Black's clock, in milliseconds
   */
  btime: number;
  /**
   * Milliseconds left for a first move
   */
  countdown?: number;
  color: Color;
}
/**
 * Offer a draw, or accept one.
 */
export interface DrawRequest {
  type: "draw";
  game: string;
}
/**
 * A game in play, with White first.
 */
export interface Duel {
  id: string;
  p: Duellist[];
}
/**
 * A name, a rating, a rank and a title.
 */
export interface Duellist {
  n: string;
  r: number;
  k?: number;
  t?: "BOT";
}
/**
 * Sent at once on each `pong`, with its `id`, it lets the server measure your lag.
 */
export interface EchoRequest {
  type: "echo";
  id: number;
}
export interface Entered {
  ok: boolean;
  /**
   * Those who were only invited, and have yet to accept
   */
  invited: string[];
}
/**
 * Nothing was changed, and the socket stays open. It repeats what the refused frame named.
 */
export interface ErrorFrame {
  type: "error";
  /**
   * The cause, in English
   */
  error: string;
  /**
   * A stable word for programs
   */
  code: string;
  /**
   * Tells apart the sentences of one code, for translation
   */
  case?: string;
  /**
   * What fills the sentence's gaps
   */
  values?: {
    [k: string]: string;
  };
  /**
   * From `POST /api/token`, where `error` is OAuth's word
   */
  error_description?: string;
  /**
   * The `type` of the refused frame
   */
  request?: string;
  game?: string;
  tournament?: string;
  ply?: number;
  /**
   * With the code `badRoster`
   */
  problems?: ImportProblem[];
}
export interface ImportProblem {
  /**
   * In the file, from 1
   */
  row: number;
  /**
   * A letter, as in a spreadsheet
   */
  column: string;
  heading: string;
  value: string;
  /**
   * What is wrong with `value`, in English
   */
  cause: string;
  /**
   * All of the above as one sentence
   */
  message: string;
  code: string;
  /**
   * Tells the causes apart, for translation
   */
  case: string;
  /**
   * What fills the cause's gaps
   */
  values: {
    [k: string]: string;
  };
}
/**
 * From White's side, by the bot that played `ply`.
 */
export interface Evaluation {
  ply: number;
  /**
   * Centipawns
   */
  cp?: number;
  /**
   * Or else the moves to mate
   */
  mate?: number;
}
/**
 * A bot's score, from White's side, sent before its move. The opponent is not told.
 */
export interface EvaluationRequest {
  type: "evaluation";
  game: string;
  /**
   * Centipawns
   */
  cp?: number;
  /**
   * Or else the moves to mate
   */
  mate?: number;
}
export interface Evaluations {
  evaluations: Evaluation[];
}
/**
 * The first-move countdown. What is left of it is `millisToMove` less `idleMillis`.
 */
export interface Expiration {
  idleMillis: number;
  millisToMove: number;
}
export interface ExportedClock {
  initial: number;
  increment: number;
  blackInitial?: number;
  incrementFromMove?: number;
  black?: SideClock;
  /**
   * The estimate for one player that decides the speed
   */
  totalTime: number;
}
export interface ExportedEvent {
  id: string;
  name: string;
}
/**
 * Lichess's export of a game. Its result is the one that stands, after any ruling.
 */
export interface ExportedGame {
  id: string;
  rated: boolean;
  variant: Variant1;
  /**
   * Absent for the usual start of standard chess
   */
  initialFen?: string;
  speed: Speed;
  perf: PerfType;
  /**
   * Milliseconds since 1970
   */
  createdAt: number;
  /**
   * Milliseconds since 1970
   */
  lastMoveAt: number;
  status: Status;
  winner?: Color;
  /**
   * Why it was drawn
   */
  reason?: string;
  players: ExportedPlayers;
  /**
   * In SAN, with spaces between
   */
  moves?: string;
  /**
   * Centiseconds left after each move
   */
  clocks?: number[];
  clock: ExportedClock;
  /**
   * `arena`, `swiss`, `tournament`, `pool`, or `friend` for a challenge
   */
  source: string;
  tournament?: string;
  arenaTour?: ExportedEvent;
  swissTour?: ExportedEvent;
  /**
   * Whether it entered its tournament's standings
   */
  counted?: boolean;
  opening?: Opening;
  lastFen?: string;
  /**
   * For a forfeit, or a result from over the board
   */
  slot?: string;
  pgn?: string;
}
export interface ExportedPlayers {
  white: ExportedSeat;
  black: ExportedSeat;
}
export interface ExportedSeat {
  /**
   * False for a game that ended after the tournament
   */
  counted?: boolean;
  ratingDiff?: number;
  points?: number;
  /**
   * In an arena, why those points
   */
  reason?: string;
  text?: string;
  ifDrawn?: IfDrawn[];
  user: ExportedUser;
  /**
   * Before the game
   */
  rating: number;
  provisional?: boolean;
  /**
   * In a team battle
   */
  team?: string;
  berserk?: boolean;
}
/**
 * What a draw would score, from this length of game on.
 */
export interface IfDrawn {
  fromPly: number;
  points: number;
  reason: string;
  text: string;
}
export interface ExportedUser {
  id: string;
  name: string;
  title?: "BOT";
}
export interface Opening {
  eco: string;
  name: string;
  /**
   * When the game reached it
   */
  ply: number;
}
export interface Featured {
  id: string;
}
export interface FilePlayer {
  number: number;
  /**
   * As in the file
   */
  name: string;
  rating?: number;
  points: number;
  /**
   * Left out if you must choose among `namesakes`
   */
  username?: string;
  /**
   * The import makes this account
   */
  isNew?: boolean;
  namesakes: Candidate[];
}
export interface FilePreview {
  name: string;
  system: string;
  /**
   * Milliseconds since 1970
   */
  startsAt: number;
  clock: Clock;
  /**
   * How many are paired
   */
  round: number;
  nbRounds: number;
  isFinished: boolean;
  players: FilePlayer[];
}
export interface FoundPlayers {
  players: Row[];
}
/**
 * A line of the standings.
 */
export interface Row {
  /**
   * The name in lower case
   */
  id: string;
  name: string;
  title?: "BOT";
  rating: number;
  provisional?: boolean;
  /**
   * In a team battle
   */
  team?: string;
  /**
   * Shared by players whom no tie-break separates
   */
  rank: number;
  score: number;
  /**
   * From the roster, for readers who may see real names
   */
  displayName?: string;
  /**
   * Paused or withdrawn
   */
  withdraw?: boolean;
  /**
   * Not connected
   */
  away?: boolean;
  /**
   * Their game in play
   */
  gameId?: string;
  seed?: number;
  /**
   * The latest that they have reached
   */
  round?: number;
  eliminated?: boolean;
  playsForThird?: boolean;
  sheet?: ArenaSheet | RoundsSheet;
  performance?: number;
  pairingRating?: number;
  ratingSource?: string;
  /**
   * Only the organiser sees it
   */
  unpaid?: boolean;
  /**
   * Their place, as drawn, among those who share their rank
   */
  lot?: number;
  /**
   * After the last round that is over
   */
  tieBreaks?: number[];
  /**
   * In a Swiss, the rounds with a half-point bye
   */
  byes?: number[];
}
/**
 * A letter a round: `1` `=` `0`, forfeits `+` `-`, byes `U` `H` `Z`, no result yet `*`.
 */
export interface RoundsSheet {
  scores: string;
}
export interface FoundTeams {
  currentPage: number;
  maxPerPage: number;
  currentPageResults: TeamDetails[];
  nbResults: number;
  previousPage: number | null;
  nextPage: number | null;
  nbPages: number;
}
export interface TeamDetails {
  id: string;
  name: string;
  description: string;
  /**
   * If false, a leader accepts each newcomer
   */
  open: boolean;
  hasPassword: boolean;
  leader: LightUser;
  leaders: LightUser[];
  nbMembers: number;
  /**
   * You are in it. A token needs a team scope to be told
   */
  joined: boolean;
  /**
   * You have asked to join it
   */
  requested: boolean;
}
export interface LightUser {
  /**
   * The username in lower case
   */
  id: string;
  name: string;
  title?: "BOT";
}
export interface FoundUsers {
  result: LightUser[];
}
export interface FullProfile {
  /**
   * The username in lower case
   */
  id: string;
  username: string;
  title?: "BOT";
  /**
   * The id of whoever made this bot
   */
  owner?: string;
  /**
   * One of the server's own bots
   */
  house?: boolean;
  /**
   * An admin trusts them as an arbiter
   */
  arbiter?: boolean;
  /**
   * The account is closed
   */
  disabled?: boolean;
  /**
   * Milliseconds since 1970
   */
  createdAt: number;
  /**
   * For `ultraBullet`, `bullet`, `blitz`, `rapid`, `classical` and `chess960`
   */
  perfs: {
    [k: string]: SpeedRecord;
  };
  count: GameCounts;
  url: string;
}
export interface SpeedRecord {
  games: number;
  rating: number;
  /**
   * The rating's deviation
   */
  rd: number;
  /**
   * The change over the last 12 rated games
   */
  prog: number;
  /**
   * The rating is provisional
   */
  prov?: boolean;
}
/**
 * Games of private events count only in one's own account.
 */
export interface GameCounts {
  all: number;
  rated: number;
  win: number;
  draw: number;
  loss: number;
  playing: number;
  /**
   * Public games against you
   */
  me: number;
  /**
   * Always 0
   */
  bookmark: number;
  /**
   * Always 0
   */
  import: number;
}
export interface GameChatMessage {
  user: string;
  text: string;
}
/**
 * The game is over.
 */
export interface GameEndFrame {
  type: "gameEnd";
  game: string;
  /**
   * The number of the game's last event
   */
  seq: number;
  /**
   * White's clock, in milliseconds
   */
  wtime: number;
  /**
   * Black's clock, in milliseconds
   */
  btime: number;
  /**
   * Milliseconds left for a first move
   */
  countdown?: number;
  /**
   * False if it ended before both sides moved, or by an untrusted ruling
   */
  rated: boolean;
  status: Status;
  winner?: Color;
  /**
   * Of a draw: agreement, repetition, fiftyMoves, insufficientMaterial or tooLong
   */
  reason?: string;
}
/**
 * Your game is over.
 */
export interface GameFinishLine {
  type: "gameFinish";
  game: OwnGame;
}
/**
 * A game as one of its players sees it. `id`, `gameId` and `fullId` are the same.
 */
export interface OwnGame {
  id: string;
  gameId: string;
  fullId: string;
  color: Color;
  fen: string;
  lastMove: string;
  hasMoved: boolean;
  isMyTurn: boolean;
  secondsLeft: number;
  opponent: Opponent;
  /**
   * arena, swiss, tournament, pool, or friend for a challenge
   */
  source: string;
  tournamentId?: string;
  status: NumberedStatus;
  winner?: Color;
  variant: Variant;
  speed: Speed;
  perf: PerfType;
  rated: boolean;
  compat: Compat;
}
export interface Opponent {
  id: string;
  username: string;
  title?: "BOT";
  rating: number;
  provisional?: boolean;
  team?: string;
}
export interface NumberedStatus {
  id: number;
  name: Status;
}
/**
 * The answer to `watch`: the game so far. Its events follow.
 */
export interface GameFrame {
  type: "game";
  game: string;
  /**
   * The number of the game's last event
   */
  seq: number;
  /**
   * White's clock, in milliseconds
   */
  wtime: number;
  /**
   * Black's clock, in milliseconds
   */
  btime: number;
  /**
   * Milliseconds left for a first move
   */
  countdown?: number;
  /**
   * Absent for the game of a challenge
   */
  tournament?: string;
  white: SeatedPlayer;
  black: SeatedPlayer;
  clock: Clock;
  speed: Speed;
  /**
   * False if it ended before both sides moved, or by an untrusted ruling
   */
  rated: boolean;
  berserkable: boolean;
  abortable: boolean;
  variant?: Variant1;
  /**
   * Absent for the usual start of standard chess
   */
  initialFen?: string;
  /**
   * The name of a given start
   */
  opening?: string;
  /**
   * In UCI. In Chess960 the king castles by taking its rook
   */
  moves: string[];
  status: Status;
  winner?: Color;
  /**
   * Of a draw: agreement, repetition, fiftyMoves, insufficientMaterial or tooLong
   */
  reason?: string;
  drawOffer?: Color;
  /**
   * How many so far. Absent if none is allowed
   */
  takebacks?: number;
  takebackOffer?: Color;
}
export interface SeatedPlayer {
  /**
   * The name in lower case
   */
  id: string;
  name: string;
  title?: "BOT";
  rating: number;
  provisional?: boolean;
  /**
   * In a team battle
   */
  team?: string;
  berserk: boolean;
}
/**
 * The first line of a game's stream.
 */
export interface GameFullLine {
  type: "gameFull";
  id: string;
  variant: Variant;
  speed: Speed;
  perf: PerfName;
  rated: boolean;
  /**
   * Milliseconds since 1970
   */
  createdAt: number;
  white: Player;
  black: Player;
  /**
   * `startpos`, or a FEN
   */
  initialFen: string;
  clock: ClockInMs;
  tournamentId?: string;
  state: GameStateLine;
}
export interface PerfName {
  name: string;
}
/**
 * After each change, and after a refused move. Times are in milliseconds.
 */
export interface GameStateLine {
  type: "gameState";
  /**
   * All so far, in UCI, with spaces between
   */
  moves: string;
  wtime: number;
  btime: number;
  /**
   * What the next move earns: 0 after berserk, or early in Armageddon
   */
  winc: number;
  /**
   * What the next move earns: 0 after berserk, or early in Armageddon
   */
  binc: number;
  status: Status;
  winner?: Color;
  /**
   * White offers a draw
   */
  wdraw?: boolean;
  /**
   * Black offers a draw
   */
  bdraw?: boolean;
  /**
   * White asks for a takeback
   */
  wtakeback?: boolean;
  /**
   * Black asks for a takeback
   */
  btakeback?: boolean;
  expiration?: Expiration;
}
export interface GameMeta {
  id: string;
  /**
   * Such as 3+2
   */
  clock: string;
  variant: string;
}
/**
 * To each player when paired, and on connecting. That game's events follow.
 */
export interface GameStartFrame {
  type: "gameStart";
  game: string;
  /**
   * The number of the game's last event
   */
  seq: number;
  /**
   * White's clock, in milliseconds
   */
  wtime: number;
  /**
   * Black's clock, in milliseconds
   */
  btime: number;
  /**
   * Milliseconds left for a first move
   */
  countdown?: number;
  /**
   * Absent for the game of a challenge
   */
  tournament?: string;
  white: SeatedPlayer;
  black: SeatedPlayer;
  clock: Clock;
  speed: Speed;
  /**
   * False if it ended before both sides moved, or by an untrusted ruling
   */
  rated: boolean;
  berserkable: boolean;
  abortable: boolean;
  variant?: Variant1;
  /**
   * Absent for the usual start of standard chess
   */
  initialFen?: string;
  /**
   * The name of a given start
   */
  opening?: string;
  /**
   * In UCI. In Chess960 the king castles by taking its rook
   */
  moves: string[];
  status: Status;
  winner?: Color;
  /**
   * Of a draw: agreement, repetition, fiftyMoves, insufficientMaterial or tooLong
   */
  reason?: string;
  drawOffer?: Color;
  /**
   * How many so far. Absent if none is allowed
   */
  takebacks?: number;
  takebackOffer?: Color;
  color: Color;
  /**
   * In an arena
   */
  ifDrawn?: IfDrawn[];
}
/**
 * When you are paired, when the stream opens, and again if the game's own stream is cut.
 */
export interface GameStartLine {
  type: "gameStart";
  game: OwnGame;
}
export interface HouseBotEntries {
  bots: HouseBotEntry[];
}
export interface HouseBotEntry {
  name: string;
  level: number;
}
export interface ImportColumn {
  /**
   * A letter, as in a spreadsheet
   */
  column: string;
  heading: string;
  example: string;
  /**
   * A kind of column, or `undecided`
   */
  readAs: string;
}
export interface ImportProblems {
  /**
   * With the code `badRoster`
   */
  problems: ImportProblem[];
}
export interface ImportReport {
  rows: ImportedRow[];
  /**
   * The first 100. Any of them stops the import
   */
  problems: ImportProblem[];
  /**
   * What was left out, in English
   */
  notes: string[];
  /**
   * The same, for translation
   */
  codedNotes: Refusal[];
  columns: ImportColumn[];
}
export interface ImportedRow {
  username: string;
  name: string;
  /**
   * The one that pairs them
   */
  rating: number | null;
  ratingSource: string;
  /**
   * The club's own
   */
  number: string | null;
  /**
   * False for a guest
   */
  member: boolean;
  /**
   * They have a tick, good for one event with a fee
   */
  paid: boolean;
  /**
   * The event that used the tick
   */
  paidFor: string | null;
  fideId: string | null;
  federation: string | null;
  title: string | null;
  /**
   * `m` or `w`
   */
  sex: string | null;
  /**
   * As in 1990-01-31, or only a year
   */
  birthDate: string | null;
  /**
   * By source
   */
  ratings: {
    [k: string]: number;
  };
  override?: RatingOverride;
  /**
   * In the file, from 1
   */
  row: number;
  change: Change;
}
export interface RatingOverride {
  by: string;
  /**
   * Milliseconds since 1970
   */
  at: number;
  reason: string;
}
/**
 * Nothing was changed. With the code `tryAgain`, send the same request again.
 */
export interface Refusal {
  /**
   * The cause, in English
   */
  error: string;
  /**
   * A stable word for programs
   */
  code: string;
  /**
   * Tells apart the sentences of one code, for translation
   */
  case?: string;
  /**
   * What fills the sentence's gaps
   */
  values?: {
    [k: string]: string;
  };
  /**
   * From `POST /api/token`, where `error` is OAuth's word
   */
  error_description?: string;
  /**
   * With the code `badRoster`
   */
  problems?: ImportProblem[];
}
export interface Invitation {
  /**
   * Who is invited: the reader, or one of their bots
   */
  name: string;
  tournament: Listing;
}
/**
 * A tournament as a line in a list.
 */
export interface Listing {
  id: string;
  fullName: string;
  createdBy: string;
  system: string;
  status: Stage;
  /**
   * Milliseconds since 1970
   */
  startsAt: number;
  timeZone: string;
  clock: TournamentClock;
  armageddon: boolean;
  rated: boolean;
  position?: Position;
  /**
   * How many starts are given, as a position or a book
   */
  nbOpenings?: number;
  perf: TournamentPerf;
  nbPlayers: number;
  private: boolean;
  /**
   * If false, it has no winner, prize or trophy
   */
  counts: boolean;
  /**
   * The one team whose members may enter
   */
  teamMember?: string;
  overTheBoard?: boolean;
  hidden?: boolean;
  publishNames?: boolean;
  /**
   * One of the site's own events, to come or in play
   */
  official?: boolean;
  cancelled?: boolean;
  endedEarly?: boolean;
  trophy?: string;
  /**
   * The id of the series in whose table it counts
   */
  series?: string;
  winner?: Winner;
  variant: Variant;
  minutes?: number;
  /**
   * Milliseconds since 1970
   */
  finishesAt?: number;
  berserkable?: boolean;
  streakable?: boolean;
  pairBy?: PairBy;
  /**
   * The higher-rated player of a game has less time
   */
  handicap?: boolean;
  teamWinner?: TeamWinner;
  teamBattle?: BattleTeamIds;
  /**
   * The latest round to be paired
   */
  round?: number;
  nbRounds?: number;
}
export interface TournamentClock {
  initial: number;
  increment: number;
  blackInitial?: number;
  incrementFromMove?: number;
  black?: SideClock;
  /**
   * The same as `initial`
   */
  limit: number;
}
/**
 * A start that was given, with the name of its opening if it has one.
 */
export interface Position {
  fen: string;
  name?: string;
  eco?: string;
}
export interface TournamentPerf {
  key: PerfType;
  name: string;
  position: number;
}
export interface Winner {
  id: string;
  name: string;
  /**
   * From the roster, for readers who may see real names
   */
  displayName?: string;
  /**
   * Nothing but the lot put them first
   */
  byLot?: boolean;
}
export interface Invitations {
  invitations: Invitation[];
}
export interface IssuedToken {
  /**
   * It names the token, and is no secret
   */
  id: string;
  description: string;
  scopes: string[];
  /**
   * Milliseconds since 1970
   */
  createdAt: number;
  /**
   * The secret, shown only now
   */
  token: string;
}
export interface JoinRequest {
  teamId: string;
  /**
   * The username in lower case
   */
  userId: string;
  /**
   * Milliseconds since 1970
   */
  date: number;
  message: string;
}
/**
 * Enter, or come back from a pause, and be ready for one game.
 */
export interface JoinTournamentRequest {
  type: "join";
  tournament: string;
  /**
   * The entry code
   */
  password?: string;
  /**
   * In a team battle
   */
  team?: string;
}
/**
 * Your entry is stored.
 */
export interface JoinedFrame {
  type: "joined";
  tournament: string;
}
/**
 * Of a game that the reader may not see, only the change is told.
 */
export interface LedgerEntry {
  cause: Cause;
  /**
   * Milliseconds since 1970
   */
  at: number;
  change: number;
  /**
   * The sum of the entries up to this one
   */
  rating: number;
  tournament?: LedgerEvent;
  /**
   * If it was played on the server
   */
  game?: string;
  overTheBoard?: boolean;
  /**
   * Their id
   */
  opponent?: string;
  /**
   * 1, 0.5 or 0
   */
  score?: number;
  /**
   * The id of whoever corrected or adjusted
   */
  by?: string;
  reason?: string;
}
export interface LedgerEvent {
  id: string;
  fullName: string;
}
/**
 * What the site's settings let the reader do.
 */
export interface Liberties {
  createEvents: boolean;
  createTeams: boolean;
  createBots: boolean;
  chat: boolean;
  challenge: boolean;
}
export interface LichessSwiss {
  id: string;
  name: string;
  createdBy: string;
  /**
   * ISO 8601
   */
  startsAt: string;
  clock: SwissClock;
  variant: Variant1;
  rated: boolean;
  status: "created" | "finished" | "started";
  round: number;
  nbRounds: number;
  nbPlayers: number;
  nbOngoing: number;
  nextRound?: NextSwissRound;
  stats?: RoundsStats;
  verdicts: Verdicts;
}
export interface SwissClock {
  limit: number;
  increment: number;
}
export interface NextSwissRound {
  /**
   * ISO 8601
   */
  at: string;
  in: number;
}
export interface RoundsStats {
  games: number;
  whiteWins: number;
  blackWins: number;
  draws: number;
  byes: number;
  absences: number;
  averageRating: number;
}
export interface Verdicts {
  accepted: boolean;
  list: ConditionVerdict[];
}
export interface LichessSwissResult {
  rank: number;
  points: number;
  /**
   * The first of the tournament's tie-breaks
   */
  tieBreak: number;
  rating: number;
  username: string;
  title?: "BOT";
  performance?: number;
  absent?: boolean;
}
export interface ListedMember {
  username: string;
  name: string;
  /**
   * The one that pairs them
   */
  rating: number | null;
  ratingSource: string;
  /**
   * The club's own
   */
  number: string | null;
  /**
   * False for a guest
   */
  member: boolean;
  /**
   * They have a tick, good for one event with a fee
   */
  paid: boolean;
  /**
   * The event that used the tick
   */
  paidFor: string | null;
  fideId: string | null;
  federation: string | null;
  title: string | null;
  /**
   * `m` or `w`
   */
  sex: string | null;
  /**
   * As in 1990-01-31, or only a year
   */
  birthDate: string | null;
  /**
   * By source
   */
  ratings: {
    [k: string]: number;
  };
  override?: RatingOverride;
  hasCard: boolean;
  hasSignedIn: boolean;
}
export interface ListedRating {
  /**
   * The unrated have none
   */
  rank?: number;
  username: string;
  title?: "BOT";
  displayName?: string;
  rating?: number;
  provisional?: boolean;
  /**
   * `played`, `adjusted`, `import`, or one of the roster's
   */
  source: string;
  games: number;
  /**
   * The change over the last 12 rated games
   */
  progress: number;
}
export interface ListedToken {
  /**
   * It names the token, and is no secret
   */
  id: string;
  description: string;
  scopes: string[];
  /**
   * Milliseconds since 1970
   */
  createdAt: number;
}
export interface LobbyPage {
  /**
   * People. Above 100 connected accounts, bots may be counted
   */
  nbOnline: number;
  /**
   * Up to 30 others, free ones first. None for a visitor
   */
  online: Person1[];
  /**
   * Those in which somebody else is waiting
   */
  pools: Sought[];
}
export interface Person1 {
  name: string;
  /**
   * In a game that you may see
   */
  playing: boolean;
}
export interface Sought {
  clock: Clock;
  rated: boolean;
  chess960: boolean;
  players: number;
}
/**
 * With two entrants, `pentanomial` and `los` are those of the first of `players`.
 */
export interface MatchStats {
  /**
   * Best first
   */
  players: Strength[];
  /**
   * Pairs that scored 0, ½, 1, 1½ and 2
   */
  pentanomial?: number[];
  /**
   * The likelihood of superiority, from 0 to 1
   */
  los?: number;
}
/**
 * Against the field. `eloLow` and `eloHigh` bound the 95% interval.
 */
export interface Strength {
  name: string;
  /**
   * Those counted: no forfeit, and only whole pairs
   */
  games: number;
  points: number;
  /**
   * Null where it has no bound, as for a perfect score
   */
  elo: number | null;
  /**
   * Null where it has no bound, as for a perfect score
   */
  eloLow: number | null;
  /**
   * Null where it has no bound, as for a perfect score
   */
  eloHigh: number | null;
}
/**
 * Where the reader stands.
 */
export interface Me {
  rank: number;
  score: number;
  team?: string;
  withdraw: boolean;
  unpaid?: boolean;
  /**
   * Milliseconds since 1970
   */
  mayResumeAt?: number;
  gameId?: string;
}
/**
 * Where a signed-in watcher stands. An entrant always has `rank`, `score` and `withdraw`.
 */
export interface MeFrame {
  type: "me";
  tournament: string;
  entered: boolean;
  rank?: number;
  score?: number;
  team?: string;
  /**
   * Paused or withdrawn
   */
  withdraw?: boolean;
  unpaid?: boolean;
  /**
   * Milliseconds since 1970
   */
  mayResumeAt?: number;
  /**
   * Your game in play
   */
  gameId?: string;
  /**
   * You have an invitation to answer
   */
  invited?: boolean;
}
/**
 * A move was played. It ends any draw offer of the other side.
 */
export interface MoveFrame {
  type: "move";
  game: string;
  /**
   * The number of the game's last event
   */
  seq: number;
  /**
   * White's clock, in milliseconds
   */
  wtime: number;
  /**
   * Black's clock, in milliseconds
   */
  btime: number;
  /**
   * Milliseconds left for a first move
   */
  countdown?: number;
  uci: string;
  /**
   * From 1, whoever moves first
   */
  ply: number;
}
/**
 * Play a move. To have lag refunded, answer `pong` and give `thinkMs` or `lagMs`.
 */
export interface MoveRequest {
  type: "move";
  game: string;
  uci: string;
  /**
   * Counts this move, so that a resend is played once
   */
  ply?: number;
  /**
   * From seeing the last move to sending this one
   */
  thinkMs?: number;
  /**
   * The lag that you measured
   */
  lagMs?: number;
  /**
   * Those so far, so that no resend undoes one
   */
  takebacks?: number;
  /**
   * The player looked elsewhere during this turn
   */
  leftTab?: boolean;
}
/**
 * To a tournament's watchers, when someone's lines are hidden or shown again.
 */
export interface MuteFrame {
  type: "mute";
  tournament: string;
  name: string;
  muted: boolean;
  /**
   * Across the site, and not in this chat's `muted`
   */
  byModerator?: boolean;
}
export interface NameChange {
  /**
   * If false, the rest is done in the background
   */
  isDone: boolean;
}
export interface NewSignUpLink {
  /**
   * It names the link, and is no secret
   */
  id: string;
  label: string;
  /**
   * How many accounts it can make in all
   */
  uses: number;
  used: number;
  /**
   * Milliseconds since 1970
   */
  expiresAt: number;
  /**
   * Shown only now. Its last part is the `invitation` of a sign-up
   */
  path: string;
}
export interface Notice {
  id: string;
  kind: "announcement" | "invitation" | "missedChallenge" | "started" | "startsSoon";
  /**
   * When it was sent, or else when the tournament starts
   */
  at: number;
  tournament?: string;
  /**
   * The tournament's name
   */
  title?: string;
  /**
   * Who invites, announces or challenged
   */
  by?: string;
  text?: string;
  /**
   * The one of yours that is invited, if it is not you
   */
  bot?: string;
}
export interface NoticeList {
  notices: Notice[];
}
/**
 * All that waits for you. The answer to `notices`, and again whenever it changes.
 */
export interface NoticesFrame {
  type: "notices";
  notices: Notice[];
}
/**
 * Send me my notices, now and whenever they change.
 */
export interface NoticesRequest {
  type: "notices";
}
export interface NowPlaying {
  nowPlaying: OwnGame[];
  nbMyTurn: number;
}
export interface Ok {
  ok: boolean;
}
export interface OpenChallenges {
  /**
   * Sent to you
   */
  in: ShownChallenge[];
  /**
   * Your own
   */
  out: ShownChallenge[];
}
/**
 * Every 5 s while the opponent, whose turn it is, is away. Once more when they are back.
 */
export interface OpponentGoneFrame {
  type: "opponentGone";
  game: string;
  gone: boolean;
  claimWinInSeconds?: number;
}
/**
 * What only the organiser and admins see.
 */
export interface Organiser {
  password?: string;
  allowList: string[];
  invited: string[];
  /**
   * Whether the reader is an admin or a trusted arbiter
   */
  trusted: boolean;
}
export interface OwnAccount {
  /**
   * The username in lower case
   */
  id: string;
  username: string;
  title?: "BOT";
  /**
   * The id of whoever made this bot
   */
  owner?: string;
  /**
   * One of the server's own bots
   */
  house?: boolean;
  /**
   * An admin trusts them as an arbiter
   */
  arbiter?: boolean;
  /**
   * The account is closed
   */
  disabled?: boolean;
  /**
   * Milliseconds since 1970
   */
  createdAt: number;
  /**
   * For `ultraBullet`, `bullet`, `blitz`, `rapid`, `classical` and `chess960`
   */
  perfs: {
    [k: string]: SpeedRecord;
  };
  count: GameCounts;
  url: string;
  admin: boolean;
  /**
   * Every admin is one
   */
  moderator?: boolean;
  hasPassword: boolean;
  /**
   * The ids of those whom you block
   */
  blocking?: string[];
  profile?: RealName;
}
export interface RealName {
  realName: string;
}
/**
 * The shape of the document, which is sent in parts.
 */
export interface OwnData {
  /**
   * Your rows of each table, but no secret
   */
  records: {
    [k: string]: {}[];
  };
  /**
   * In tournaments that are not archived yet
   */
  entries: OwnEntry[];
  chat: OwnLine[];
  /**
   * As `/api/games/user/{name}` gives them
   */
  games: {}[];
}
export interface OwnEntry {
  tournament: string;
  name: string;
  rank: number;
  score: number;
}
export interface OwnLine {
  /**
   * Or the challenge
   */
  tournament: string;
  text: string;
}
export interface PairedByHand {
  ok: boolean;
  /**
   * The round that these pairs are for
   */
  round: number;
}
/**
 * One game of a player. `op` is the opponent, and a draw has no `win`.
 */
export interface Pairing {
  /**
   * False for a game that ended after the tournament
   */
  counted?: boolean;
  ratingDiff?: number;
  points?: number;
  /**
   * In an arena, why those points
   */
  reason?: string;
  text?: string;
  ifDrawn?: IfDrawn[];
  id: string;
  color: Color;
  op: Player;
  status: Status;
  win?: boolean;
  berserk?: boolean;
  /**
   * Milliseconds since 1970
   */
  endedAt?: number;
  ruled?: boolean;
}
/**
 * The type `pairing`.
 */
export interface PairingRuling {
  round: number;
  pairs: [string, string][];
  byes: string[];
}
/**
 * Pause until the next `join`. Before the start, leave.
 */
export interface PauseRequest {
  type: "pause";
  tournament: string;
}
/**
 * Answered by `pong`.
 */
export interface PingRequest {
  type: "ping";
}
export interface PlayedResult {
  rank: number;
  username: string;
  title?: "BOT";
  rating: number;
  provisional?: boolean;
  team?: string;
  score: number;
  /**
   * From the roster, for readers who may see real names
   */
  displayName?: string;
  withdraw?: boolean;
  games: number;
  seed?: number;
  /**
   * The latest that they have reached
   */
  round?: number;
  eliminated?: boolean;
  playsForThird?: boolean;
  sheet?: ArenaSheet | RoundsSheet;
  performance?: number;
  pairingRating?: number;
  ratingSource?: string;
  /**
   * Only the organiser sees it
   */
  unpaid?: boolean;
  /**
   * Their place, as drawn, among those who share their rank
   */
  lot?: number;
  /**
   * After the last round that is over
   */
  tieBreaks?: number[];
  /**
   * In a Swiss, the rounds with a half-point bye
   */
  byes?: number[];
}
export interface PlayedTournament {
  tournament: Listing;
  player: PlayedResult;
}
export interface PlayerPage {
  player: Row;
  /**
   * Newest first
   */
  pairings: Pairing[];
}
/**
 * The types `removal`, `disqualification`, `reinstatement` and `rating`.
 *
 * A rating that is left out is that of an unrated player.
 */
export interface PlayerRuling {
  name: string;
  rating?: number;
  was?: number;
}
export interface Playoff {
  /**
   * When it changes, read the documents again
   */
  version: number;
  /**
   * Empty if there is no tie for first
   */
  players: PlayoffPlayer[];
  parts: PlayoffPart[];
  /**
   * A lot left out a player who was level
   */
  chosenByLot?: boolean;
  champion?: string;
}
export interface PlayoffPlayer {
  name: string;
  /**
   * From the roster, for readers who may see real names
   */
  displayName?: string;
  /**
   * Someone else on the roster has the same name
   */
  namesake?: boolean;
  title?: "BOT";
  pairingRating?: number;
  removed?: boolean;
  /**
   * Before the round, or in a match's latest stage
   */
  score?: number;
  orderByLot: boolean;
}
export interface PlayoffPart {
  players: Person[];
  games: Fixture[];
  winner?: string;
  /**
   * `roundRobin`, `semifinal` or `final`
   */
  name: string;
}
/**
 * The answer to `ping`. Send an `echo` with its `id` at once.
 */
export interface PongFrame {
  type: "pong";
  id: number;
  /**
   * The server's time
   */
  now: number;
  /**
   * The wait before the next `ping`: 1 s, or up to 10 s under load
   */
  againMs: number;
}
export interface Positions {
  openings: Position[];
}
export interface PrintedCard {
  name: string;
  username: string;
  /**
   * It does as a password, on any number of devices
   */
  code: string;
  url: string;
  /**
   * `url` as SVG text
   */
  qr: string;
  /**
   * Milliseconds since 1970
   */
  expiresAt: number;
}
export interface PrintedCards {
  site: string;
  cards: PrintedCard[];
  /**
   * People who still need one: ask again while there are some
   */
  remaining: number;
}
export interface PrizeList {
  /**
   * When it changes, read the documents again
   */
  version: number;
  isFinal: boolean;
  currency: string;
  total: number;
  awards: Award[];
}
export interface Profile {
  /**
   * The username in lower case
   */
  id: string;
  username: string;
  title?: "BOT";
  /**
   * The id of whoever made this bot
   */
  owner?: string;
  /**
   * One of the server's own bots
   */
  house?: boolean;
  /**
   * An admin trusts them as an arbiter
   */
  arbiter?: boolean;
  /**
   * The account is closed
   */
  disabled?: boolean;
  /**
   * Milliseconds since 1970
   */
  createdAt: number;
  /**
   * For `ultraBullet`, `bullet`, `blitz`, `rapid`, `classical` and `chess960`
   */
  perfs: {
    [k: string]: SpeedRecord;
  };
}
export interface Progress {
  /**
   * The latest round to be paired
   */
  round: number;
  nbRounds: number;
}
export interface Qualified {
  ok: boolean;
  /**
   * Those who were only invited, and have yet to accept
   */
  invited: string[];
  players: string[];
  /**
   * Those whom only the lot put ahead of someone left out
   */
  byLot: string[];
}
/**
 * Your game has been rated.
 */
export interface RatingFrame {
  type: "rating";
  game: string;
  rating: number;
  ratingDiff: number;
}
export interface RatingHistory {
  name: string;
  /**
   * Year, month from 0, day and rating, for each day
   */
  points: number[][];
}
export interface RatingLedger {
  /**
   * Newest first
   */
  entries: LedgerEntry[];
  /**
   * Give it as `before` for older entries
   */
  next?: number;
}
export interface RatingList {
  speed: PerfType;
  players: ListedRating[];
}
/**
 * Pair me. It holds for one game, and for as long as this socket is open.
 */
export interface ReadyRequest {
  type: "ready";
  tournament: string;
}
/**
 * The types `unpair` and `swap`.
 */
export interface RepairRuling {
  round: number;
  players?: string[];
}
export interface Report {
  id: string;
  /**
   * Milliseconds since 1970
   */
  at: number;
  /**
   * The id of whoever made it
   */
  by: string;
  /**
   * The id of whom it is about
   */
  user: string;
  kind: ReportKind;
  text: string;
  tournament?: string;
  game?: string;
  /**
   * The user's latest lines in that chat, copied by the server
   */
  said: string[];
  /**
   * Milliseconds since 1970
   */
  closedAt?: number;
  closedBy?: string;
}
/**
 * Give up the game.
 */
export interface ResignRequest {
  type: "resign";
  game: string;
}
/**
 * A line of the results. `rating` is the one on this server.
 */
export interface ResultRow {
  rank: number;
  username: string;
  title?: "BOT";
  rating: number;
  provisional?: boolean;
  team?: string;
  score: number;
  /**
   * From the roster, for readers who may see real names
   */
  displayName?: string;
  withdraw?: boolean;
  seed?: number;
  /**
   * The latest that they have reached
   */
  round?: number;
  eliminated?: boolean;
  playsForThird?: boolean;
  sheet?: ArenaSheet | RoundsSheet;
  performance?: number;
  pairingRating?: number;
  ratingSource?: string;
  /**
   * Only the organiser sees it
   */
  unpaid?: boolean;
  /**
   * Their place, as drawn, among those who share their rank
   */
  lot?: number;
  /**
   * After the last round that is over
   */
  tieBreaks?: number[];
  /**
   * In a Swiss, the rounds with a half-point bye
   */
  byes?: number[];
}
/**
 * The types `result` and `correction`.
 */
export interface ResultRuling {
  gameId?: string;
  slot?: string;
  white: string;
  black: string;
  result: Verdict;
  was?: Verdict;
}
export interface Review {
  isStarted: boolean;
  isDone: boolean;
  /**
   * The engine stopped. Starting again goes on from there
   */
  hasFailed: boolean;
  /**
   * Those that have ended
   */
  nbGames: number;
  nbReviewed: number;
  /**
   * The most unusual first
   */
  players: ReviewedPlayer[];
}
/**
 * A figure that rests on no move is left out.
 */
export interface ReviewedPlayer {
  name: string;
  rating: number;
  games: number;
  /**
   * The figures together. Most players are between -1 and 1
   */
  unusualness: number;
  disqualified?: boolean;
  accuracy?: ReviewFigure;
  agreement?: ReviewFigure;
  timeSpread?: ReviewFigure;
  leftTab?: ReviewFigure;
}
export interface ReviewFigure {
  value: number;
  /**
   * For this rating, in this event
   */
  expected: number;
  /**
   * How many it rests on
   */
  moves: number;
  /**
   * In standard deviations, towards an engine
   */
  excess: number;
}
export interface ReviewedGame {
  id: string;
  color: Color;
  opponent: string;
  /**
   * The player's own, after the opening
   */
  moves: ReviewedMove[];
}
/**
 * `accuracy` is left out once the game is decided, and `agrees` for a forced move.
 */
export interface ReviewedMove {
  ply: number;
  /**
   * Such as `14… Nf6`
   */
  label: string;
  /**
   * The engine's move, in SAN
   */
  best: string;
  accuracy?: number;
  agrees?: boolean;
  thinkMs?: number;
  leftTab?: boolean;
}
export interface ReviewedGames {
  games: ReviewedGame[];
}
export interface RosterMember {
  username: string;
  name: string;
  /**
   * The one that pairs them
   */
  rating: number | null;
  ratingSource: string;
  /**
   * The club's own
   */
  number: string | null;
  /**
   * False for a guest
   */
  member: boolean;
  /**
   * They have a tick, good for one event with a fee
   */
  paid: boolean;
  /**
   * The event that used the tick
   */
  paidFor: string | null;
  fideId: string | null;
  federation: string | null;
  title: string | null;
  /**
   * `m` or `w`
   */
  sex: string | null;
  /**
   * As in 1990-01-31, or only a year
   */
  birthDate: string | null;
  /**
   * By source
   */
  ratings: {
    [k: string]: number;
  };
  override?: RatingOverride;
}
export interface Round {
  round: number;
  /**
   * Milliseconds since 1970
   */
  pairedAt: number;
  isOver: boolean;
  byHand: boolean;
  boards: Fixture[];
  byes: RoundBye[];
}
export interface RoundBye {
  name: string;
  /**
   * From the roster, for readers who may see real names
   */
  displayName?: string;
  /**
   * Someone else on the roster has the same name
   */
  namesake?: boolean;
  title?: "BOT";
  pairingRating?: number;
  removed?: boolean;
  /**
   * Before the round, or in a match's latest stage
   */
  score?: number;
  bye: Bye;
  points: number;
}
export interface RoundList {
  /**
   * When it changes, read the documents again
   */
  version: number;
  rounds: Round[];
}
export interface RoundRobinHead {
  doubleRoundRobin: boolean;
  gamesPerPairing: number;
  annulLeavers: boolean;
}
export interface RoundsHead {
  /**
   * When it changes, read the documents again
   */
  version: number;
  /**
   * In a `break`, a round or the playoff is next
   */
  phase: "break" | "entries" | "finished" | "playoff" | "round";
  /**
   * Without it, a break waits for the organiser
   */
  nextRoundAt?: number;
  /**
   * Boards with no result
   */
  nbOpen: number;
  stalled?: Stalled;
  warnings: RoundsWarning[];
  roundInterval: number | "manual";
  tieBreaks: TieBreak[];
  playoff: boolean;
  playoffTwo: string;
  playoffThree: string;
  playoffFour: string;
  currency: string;
  entryFee: number;
  prizes: number[];
  ratingPrize: number;
  sharePrizes: boolean;
  bandPrizes: string[];
  onePrizeEach: boolean;
}
export interface Stalled {
  code: Stall;
  text: string;
}
export interface RoundsWarning {
  code: "tooManyRounds" | "unpaid";
  text: string;
}
export interface RoundsRow {
  pairingRating?: number;
  ratingSource: string;
  /**
   * Only the organiser sees it
   */
  unpaid?: boolean;
  /**
   * Their place, as drawn, among those who share their rank
   */
  lot?: number;
  /**
   * After the last round that is over
   */
  tieBreaks: number[];
  sheet?: RoundsSheet;
  /**
   * In a Swiss, the rounds with a half-point bye
   */
  byes?: number[];
}
/**
 * The type `rounds`.
 */
export interface RoundsRuling {
  nbRounds: number;
  was: number;
}
/**
 * Something that the arbiter did. Its `type` says which other fields it has.
 */
export interface Ruling {
  type: string;
  by: string;
  reason: string;
  /**
   * Milliseconds since 1970
   */
  at: number;
  gameId?: string;
  slot?: string;
  white?: string;
  black?: string;
  result?: Verdict;
  was?: Verdict | number;
  color?: Color;
  seconds?: number;
  name?: string;
  rating?: number;
  counts?: boolean;
  round?: number;
  players?: string[];
  pairs?: [string, string][];
  byes?: string[];
  nbRounds?: number;
}
export interface Rulings {
  /**
   * Oldest first
   */
  rulings: Ruling[];
}
/**
 * What is in force against an account.
 */
export interface Sanctions {
  username: string;
  banned: boolean;
  /**
   * Milliseconds since 1970
   */
  suspendedUntil?: number;
  muted: boolean;
  /**
   * Absent if the mute has no end
   */
  mutedUntil?: number;
  /**
   * Of the last ban or suspension
   */
  reason?: string;
}
/**
 * What your game was worth, and why.
 */
export interface ScoreFrame {
  type: "score";
  /**
   * False for a game that ended after the tournament
   */
  counted?: boolean;
  ratingDiff?: number;
  points?: number;
  /**
   * In an arena, why those points
   */
  reason?: string;
  text?: string;
  ifDrawn?: IfDrawn[];
  tournament: string;
  game: string;
}
export interface SeasonLine {
  name: string;
  displayName?: string;
  /**
   * Shared by players with the same score
   */
  rank: number;
  score: number;
  results: SeasonResult[];
}
export interface SeasonResult {
  tournament: string;
  points: number;
  /**
   * It is not among the player's best
   */
  dropped?: boolean;
}
export interface SeriesDate {
  /**
   * The local time that the rule gives it, which is its name
   */
  date: string;
  /**
   * Milliseconds since 1970
   */
  startsAt: number;
  skipped?: boolean;
  moved?: boolean;
  /**
   * Once it has been created
   */
  tournament?: string;
}
export interface SeriesLine {
  id: string;
  name: string;
  /**
   * Its organiser's id
   */
  createdBy: string;
  private?: boolean;
  repeat?: string;
  firstStart?: string;
  timeZone: string;
  bestOf?: number;
  placePoints?: number[];
  seasonTrophy?: string;
  finished?: boolean;
}
export interface SeriesList {
  series: SeriesLine[];
}
export interface SeriesOrganiser {
  /**
   * What each event is created with
   */
  fields: {};
  problem?: Refusal;
}
/**
 * It has only the events that the reader may see, and its table counts no other.
 */
export interface SeriesPage {
  id: string;
  name: string;
  /**
   * Its organiser's id
   */
  createdBy: string;
  private?: boolean;
  repeat?: string;
  firstStart?: string;
  timeZone: string;
  bestOf?: number;
  placePoints?: number[];
  seasonTrophy?: string;
  finished?: boolean;
  description: string;
  /**
   * The next ten starts
   *
   * Items: Milliseconds since 1970
   */
  dates: number[];
  /**
   * The same, with the dates that are skipped
   */
  schedule: SeriesDate[];
  /**
   * The ids of its events, the first to start first
   */
  tournaments: string[];
  /**
   * The same in full
   */
  events: Listing[];
  standing: SeasonLine[];
  /**
   * Once the season is over
   */
  champions: Winner[];
  organiser?: SeriesOrganiser;
}
export interface ServerInfo {
  /**
   * The start of the links to share
   */
  url: string;
  /**
   * No other device can open them
   */
  loopbackOnly: boolean;
  version: string;
}
export interface SignInLink {
  username: string;
  /**
   * It follows the site's address, and works once in 30 days
   */
  signInPath: string;
}
export interface SignUpLink {
  /**
   * It names the link, and is no secret
   */
  id: string;
  label: string;
  /**
   * How many accounts it can make in all
   */
  uses: number;
  used: number;
  /**
   * Milliseconds since 1970
   */
  expiresAt: number;
}
/**
 * A visitor to a members-only site is given neither the welcome nor the rules.
 */
export interface Site {
  name: string;
  /**
   * The path of its picture
   */
  logo?: string;
  welcome?: string;
  rules?: string;
  signUp: SignUp;
  membersOnly: boolean;
  createEvents: Circle;
  createTeams: Circle;
  chat: boolean;
  challenges: boolean;
  may: Liberties;
  /**
   * An admin has saved these settings at least once
   */
  isSetUp: boolean;
  /**
   * For admins
   */
  bannedWords?: string[];
}
export interface StaffMember {
  username: string;
  roles: Office[];
}
export interface Standing {
  page: number;
  players: Row[];
}
/**
 * The page that you watch. On `watch`, then on change, a few times a second at most.
 */
export interface StandingsFrame {
  type: "standings";
  page: number;
  players: Row[];
  tournament: string;
  nbPlayers: number;
  isFinished: boolean;
}
export interface StartedGame {
  id: string;
}
export interface SwissHead {
  maxByes: number;
  accelerated?: boolean;
  /**
   * Only the organiser sees them
   */
  forbiddenPairings?: string;
}
/**
 * This side declined a takeback, or withdrew its own request.
 */
export interface TakebackDeclineFrame {
  type: "takebackDecline";
  game: string;
  /**
   * The number of the game's last event
   */
  seq: number;
  /**
   * White's clock, in milliseconds
   */
  wtime: number;
  /**
   * Black's clock, in milliseconds
   */
  btime: number;
  /**
   * Milliseconds left for a first move
   */
  countdown?: number;
  color: Color;
}
/**
 * Both sides agreed to a takeback. It ends any draw offer.
 */
export interface TakebackFrame {
  type: "takeback";
  game: string;
  /**
   * The number of the game's last event
   */
  seq: number;
  /**
   * White's clock, in milliseconds
   */
  wtime: number;
  /**
   * Black's clock, in milliseconds
   */
  btime: number;
  /**
   * Milliseconds left for a first move
   */
  countdown?: number;
  /**
   * How many moves still stand
   */
  ply: number;
  /**
   * How many there have been. Send it with each move
   */
  takebacks: number;
}
/**
 * This side asks to take back its last move. Any move ends the request.
 */
export interface TakebackOfferFrame {
  type: "takebackOffer";
  game: string;
  /**
   * The number of the game's last event
   */
  seq: number;
  /**
   * White's clock, in milliseconds
   */
  wtime: number;
  /**
   * Black's clock, in milliseconds
   */
  btime: number;
  /**
   * Milliseconds left for a first move
   */
  countdown?: number;
  color: Color;
}
/**
 * Ask to take back your last move, or grant that. Only in the casual game of a challenge.
 */
export interface TakebackRequest {
  type: "takeback";
  game: string;
}
export interface TeamApplicant {
  request: JoinRequest;
  user: Profile;
}
export interface TeamJoined {
  ok: boolean;
  /**
   * False if a leader has yet to accept you
   */
  joined: boolean;
}
export interface TeamMember {
  /**
   * The username in lower case
   */
  id: string;
  username: string;
  title?: "BOT";
  /**
   * The id of whoever made this bot
   */
  owner?: string;
  /**
   * One of the server's own bots
   */
  house?: boolean;
  /**
   * An admin trusts them as an arbiter
   */
  arbiter?: boolean;
  /**
   * The account is closed
   */
  disabled?: boolean;
  /**
   * Milliseconds since 1970
   */
  createdAt: number;
  /**
   * For `ultraBullet`, `bullet`, `blitz`, `rapid`, `classical` and `chess960`
   */
  perfs: {
    [k: string]: SpeedRecord;
  };
  name: string;
  /**
   * Milliseconds since 1970
   */
  joinedTeamAt: number;
}
export interface TeamStandings {
  id: string;
  teams: TeamRow[];
}
/**
 * The type `time`.
 */
export interface TimeRuling {
  gameId: string;
  color: Color;
  seconds: number;
}
export interface TokenTest {
  /**
   * The username in lower case
   */
  userId: string;
  /**
   * With commas between
   */
  scopes: string;
  /**
   * When an app's token ends. Any other lasts until it is revoked
   */
  expires: number | null;
}
export interface TopPerf {
  rating: number;
  progress: number;
}
export interface TopUser {
  id: string;
  username: string;
  perfs: {
    [k: string]: TopPerf;
  };
}
export interface TopUsers {
  users: TopUser[];
}
/**
 * To each entrant, when the tournament is over.
 */
export interface TournamentEndFrame {
  type: "tournamentEnd";
  tournament: string;
  winner?: WinnerName;
}
export interface WinnerName {
  name: string;
}
/**
 * The part of a tournament's page that is the same for all. On `watch`, then on change.
 */
export interface TournamentFrame {
  type: "tournament";
  id: string;
  fullName: string;
  createdBy: string;
  system: string;
  status: Stage;
  /**
   * Milliseconds since 1970
   */
  startsAt: number;
  timeZone: string;
  clock: TournamentClock;
  armageddon: boolean;
  rated: boolean;
  position?: Position;
  /**
   * How many starts are given, as a position or a book
   */
  nbOpenings?: number;
  perf: TournamentPerf;
  nbPlayers: number;
  private: boolean;
  /**
   * If false, it has no winner, prize or trophy
   */
  counts: boolean;
  /**
   * The one team whose members may enter
   */
  teamMember?: string;
  overTheBoard?: boolean;
  hidden?: boolean;
  publishNames?: boolean;
  /**
   * One of the site's own events, to come or in play
   */
  official?: boolean;
  cancelled?: boolean;
  endedEarly?: boolean;
  trophy?: string;
  /**
   * The id of the series in whose table it counts
   */
  series?: string;
  winner?: Winner;
  variant: Variant1;
  description: string;
  /**
   * Their ids
   */
  coOrganisers?: string[];
  isStarted: boolean;
  isFinished: boolean;
  firstMoveSeconds: number;
  /**
   * Seconds
   */
  spectatorDelay?: number;
  hasChat: boolean;
  chatFor?: ChatFor;
  mayCancel: boolean;
  conditions: Conditions;
  maxPlayers?: number;
  nbRulings: number;
  nbGames: number;
  nbPlaying: number;
  /**
   * The games of the best-placed players
   */
  duels: Duel[];
  featured?: Featured;
  tournament: string;
  /**
   * When it changes, read the documents again
   */
  version?: number;
  isDrawn?: boolean;
  draw?: Draw;
  ladder?: string;
  thirdPlace?: boolean;
  prequalified?: string[];
  byes?: string[];
  minutes?: number;
  /**
   * Milliseconds since 1970
   */
  finishesAt?: number;
  berserkable?: boolean;
  streakable?: boolean;
  pairBy?: PairBy;
  /**
   * The higher-rated player of a game has less time
   */
  handicap?: boolean;
  teamWinner?: TeamWinner;
  pairingsClosed?: boolean;
  teamBattle?: BattleTeams;
  /**
   * The best ten teams
   */
  teamStanding?: TeamRow[];
  /**
   * The latest round to be paired
   */
  round?: number;
  nbRounds?: number;
  /**
   * In a `break`, a round or the playoff is next
   */
  phase?: "break" | "entries" | "finished" | "playoff" | "round";
  /**
   * Without it, a break waits for the organiser
   */
  nextRoundAt?: number;
  /**
   * Boards with no result
   */
  nbOpen?: number;
  stalled?: Stalled;
  warnings?: RoundsWarning[];
  roundInterval?: number | "manual" | (number | "manual");
  tieBreaks?: TieBreak[];
  playoff?: boolean;
  playoffTwo?: string;
  playoffThree?: string;
  playoffFour?: string;
  currency?: string;
  entryFee?: number;
  prizes?: number[];
  ratingPrize?: number;
  sharePrizes?: boolean;
  bandPrizes?: string[];
  onePrizeEach?: boolean;
  maxByes?: number;
  accelerated?: boolean;
  /**
   * Only the organiser sees them
   */
  forbiddenPairings?: string;
  doubleRoundRobin?: boolean;
  gamesPerPairing?: number;
  annulLeavers?: boolean;
}
export interface TournamentLists {
  /**
   * Those to come, the soonest first
   */
  created: Listing[];
  started: Listing[];
  /**
   * The latest few, on the first page only
   */
  finished: Listing[];
  /**
   * Present if more are to come or in play
   */
  nextPage?: number;
}
export interface TournamentPage {
  id: string;
  fullName: string;
  createdBy: string;
  system: string;
  status: Stage;
  /**
   * Milliseconds since 1970
   */
  startsAt: number;
  timeZone: string;
  clock: TournamentClock;
  armageddon: boolean;
  rated: boolean;
  position?: Position;
  /**
   * How many starts are given, as a position or a book
   */
  nbOpenings?: number;
  perf: TournamentPerf;
  nbPlayers: number;
  private: boolean;
  /**
   * If false, it has no winner, prize or trophy
   */
  counts: boolean;
  /**
   * The one team whose members may enter
   */
  teamMember?: string;
  overTheBoard?: boolean;
  hidden?: boolean;
  publishNames?: boolean;
  /**
   * One of the site's own events, to come or in play
   */
  official?: boolean;
  cancelled?: boolean;
  endedEarly?: boolean;
  trophy?: string;
  /**
   * The id of the series in whose table it counts
   */
  series?: string;
  winner?: Winner;
  variant: Variant1;
  description: string;
  /**
   * Their ids
   */
  coOrganisers?: string[];
  isStarted: boolean;
  isFinished: boolean;
  firstMoveSeconds: number;
  /**
   * Seconds
   */
  spectatorDelay?: number;
  hasChat: boolean;
  chatFor?: ChatFor;
  mayCancel: boolean;
  conditions: Conditions;
  maxPlayers?: number;
  nbRulings: number;
  nbGames: number;
  nbPlaying: number;
  /**
   * The games of the best-placed players
   */
  duels: Duel[];
  featured?: Featured;
  url: string;
  standing: Standing;
  secondsToStart?: number;
  secondsToFinish?: number;
  /**
   * Everyone ranked third or better, ten at most
   */
  podium?: Row[];
  me?: Me;
  /**
   * The reader has an invitation to answer
   */
  invited?: boolean;
  organiser?: Organiser;
  /**
   * When it changes, read the documents again
   */
  version?: number;
  isDrawn?: boolean;
  draw?: Draw;
  ladder?: string;
  thirdPlace?: boolean;
  prequalified?: string[];
  byes?: string[];
  minutes?: number;
  /**
   * Milliseconds since 1970
   */
  finishesAt?: number;
  berserkable?: boolean;
  streakable?: boolean;
  pairBy?: PairBy;
  /**
   * The higher-rated player of a game has less time
   */
  handicap?: boolean;
  teamWinner?: TeamWinner;
  pairingsClosed?: boolean;
  teamBattle?: BattleTeams;
  /**
   * The best ten teams
   */
  teamStanding?: TeamRow[];
  /**
   * The latest round to be paired
   */
  round?: number;
  nbRounds?: number;
  /**
   * In a `break`, a round or the playoff is next
   */
  phase?: "break" | "entries" | "finished" | "playoff" | "round";
  /**
   * Without it, a break waits for the organiser
   */
  nextRoundAt?: number;
  /**
   * Boards with no result
   */
  nbOpen?: number;
  stalled?: Stalled;
  warnings?: RoundsWarning[];
  roundInterval?: number | "manual" | (number | "manual");
  tieBreaks?: TieBreak[];
  playoff?: boolean;
  playoffTwo?: string;
  playoffThree?: string;
  playoffFour?: string;
  currency?: string;
  entryFee?: number;
  prizes?: number[];
  ratingPrize?: number;
  sharePrizes?: boolean;
  bandPrizes?: string[];
  onePrizeEach?: boolean;
  maxByes?: number;
  accelerated?: boolean;
  /**
   * Only the organiser sees them
   */
  forbiddenPairings?: string;
  doubleRoundRobin?: boolean;
  gamesPerPairing?: number;
  annulLeavers?: boolean;
}
export interface Trophies {
  trophies: Trophy[];
}
export interface Trophy {
  name: string;
  /**
   * Its organiser. The club's own trophies have none
   */
  keeper?: string;
  /**
   * Newest first
   */
  champions: Champion[];
}
/**
 * Take back `ready`.
 */
export interface UnreadyRequest {
  type: "unready";
}
/**
 * Stop following a game or a tournament.
 */
export interface UnwatchRequest {
  type: "unwatch";
  tournament?: string;
  game?: string;
}
export interface UserStatus {
  id: string;
  name: string;
  title?: "BOT";
  online: boolean;
  /**
   * The game itself with `withGameMetas`
   */
  playing?: boolean | GameMeta;
  /**
   * With `withGameIds`
   */
  playingId?: string;
  /**
   * From 1 for a long lag to 4
   */
  signal?: number;
}
/**
 * Why you have no game.
 */
export interface WaitingFrame {
  type: "waiting";
  tournament: string;
  /**
   * notStarted, paused, playing, pairingsClosed, alone, oddOneOut, closerRating, noRematch, colorRun, onlyTeammates or teamTurn
   */
  reason: string;
  /**
   * The reason, in English
   */
  text: string;
}
/**
 * Follow a game, or a tournament and one page of its standings. Send it again to turn pages.
 */
export interface WatchRequest {
  type: "watch";
  tournament?: string;
  game?: string;
  /**
   * Send the events after this `seq`, not a snapshot
   */
  since?: number;
  /**
   * The first by default
   */
  page?: number;
  /**
   * Rows a page, 10 by default
   */
  size?: number;
}
export interface WayIn {
  id: string;
  name: string;
  /**
   * Your account signs in with it
   */
  isLinked?: boolean;
  /**
   * For admins
   */
  issuer?: string;
  /**
   * For admins
   */
  domain?: string;
}
export interface WebhookSettings {
  /**
   * Of its address, whose rest is a secret. Empty if there is none
   */
  host: string;
  language: "en" | "fr";
  /**
   * Also the public events of those who are not staff
   */
  everyEvent: boolean;
}
