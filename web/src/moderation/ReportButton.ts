import { lazy } from "../ui/Lazy";

/** For the pages of a tournament and a game, whose first load must stay small. */
export const ReportButton = lazy(() => import("./Report"));
