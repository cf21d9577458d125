import type { ComponentType } from "preact";

export type Page = ComponentType<{ id: string }>;

export interface Route {
  /** Its one group, if any, is the page's `id`. The server lists the same paths in pages.py. */
  path: RegExp;
  load: () => Promise<{ default: Page }>;
  /** Without the header and footer. */
  bare?: boolean;
  /** A way in, which even a members-only site shows to visitors. */
  open?: boolean;
}

export const loadGamePage = () => import("./game/GamePage");

const loadDoor = () => import("./site/DoorPage");

/** What a members-only site shows a visitor, in place of any other page. */
export const door: Route = { path: /^/, load: loadDoor };

export const routes: Route[] = [
  { path: /^\/$/, load: () => import("./home/HomePage") },
  { path: /^\/tournament\/import$/, load: () => import("./organise/ImportPage") },
  { path: /^\/tournament\/new$/, load: () => import("./organise/FormPage") },
  { path: /^\/tournament\/([\w-]+)$/, load: () => import("./tournament/TournamentPage") },
  { path: /^\/tournament\/([\w-]+)\/edit$/, load: () => import("./organise/FormPage") },
  {
    path: /^\/tournament\/([\w-]+)\/projector$/,
    load: () => import("./tournament/ProjectorPage"),
    bare: true,
  },
  {
    path: /^\/tournament\/([\w-]+)\/overlay$/,
    load: () => import("./tournament/OverlayPage"),
    bare: true,
  },
  { path: /^\/tournament\/([\w-]+)\/review$/, load: () => import("./review/ReviewPage") },
  { path: /^\/game\/([\w-]+)$/, load: loadGamePage },
  { path: /^\/@\/([\w-]+)$/, load: () => import("./account/ProfilePage") },
  { path: /^\/game\/([\w-]+)\/analysis$/, load: () => import("./analysis/AnalysisPage") },
  { path: /^\/challenge\/(\w+)$/, load: () => import("./challenge/LinkPage") },
  { path: /^\/account$/, load: () => import("./account/AccountPage") },
  { path: /^\/sign-in\/([^/]+)$/, load: () => import("./account/SignInLinkPage"), open: true },
  { path: /^\/join\/([^/]+)$/, load: loadDoor, open: true },
  { path: /^\/admin(?:\/(\w+))?$/, load: () => import("./site/AdminPage") },
  { path: /^\/welcome$/, load: () => import("./account/WelcomePage"), open: true },
  { path: /^\/new-password$/, load: () => import("./account/NewPasswordPage") },
  { path: /^\/oauth$/, load: () => import("./account/ConsentPage") },
  { path: /^\/house-rules$/, load: () => import("./site/HouseRulesPage") },
  { path: /^\/teams$/, load: () => import("./teams/TeamsPage") },
  { path: /^\/team\/([^/]+)$/, load: () => import("./teams/TeamPage") },
  { path: /^\/ratings$/, load: () => import("./ratings/RatingsPage") },
  { path: /^\/series$/, load: () => import("./series/SeriesListPage") },
  { path: /^\/series\/new$/, load: () => import("./series/SeriesFormPage") },
  { path: /^\/series\/(\w+)$/, load: () => import("./series/SeriesPage") },
  { path: /^\/series\/(\w+)\/edit$/, load: () => import("./series/SeriesFormPage") },
  {
    path: /^\/series\/(\w+)\/projector$/,
    load: () => import("./series/ProjectorPage"),
    bare: true,
  },
  { path: /^\/roster$/, load: () => import("./roster/RosterPage") },
  { path: /^\/trophies$/, load: () => import("./trophies/TrophiesPage") },
  { path: /^\/rules$/, load: () => import("./rules/RulesPage") },
];
