import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { SignInDialog } from "../account/SignIn";
import { account, guestPassword, isShutOut } from "../account/session";
import { Challenges } from "../challenge/Challenges";
import { gamesInPlay } from "../game/seating";
import { useLoad } from "../net/hooks";
import { PreferencesButton } from "../preferences/PreferencesButton";
import { door, type Route, routes } from "../routes";
import { site } from "../site/site";
import { Empty } from "../ui/Empty";
import { lazy } from "../ui/Lazy";
import { Header } from "./Header";
import { PageMessages } from "./Messages";
import { path } from "./navigation";
import { t } from "./text";

const Notices = lazy(() => import("../inbox/Notices"));

export function App() {
  const here = path.value;
  const asked = routes.find((route) => route.path.test(here));
  const route = isShutOut.value && !asked?.open ? door : asked;
  // Until it is known who is there, a page would only ask for what may be refused.
  const isWaiting = site.value.membersOnly && account.value === undefined;
  const main = useRef<HTMLElement>(null);
  const first = useRef(here);
  useEffect(() => {
    // As after a real page load, the keyboard and screen readers start again from the content.
    if (here !== first.current && !main.current?.contains(document.activeElement)) {
      main.current?.focus({ preventScroll: true });
    }
    first.current = "";
  }, [here]);
  return (
    <>
      {!route?.bare && <Header />}
      <main id="content" ref={main} tabIndex={-1} class={route?.bare ? "bare" : undefined}>
        <div class="banners">
          {!route?.bare && <GameReminder />}
          {!route?.bare && account.value && <Notices />}
          <Challenges hidden={Boolean(route?.bare) || gamesInPlay.value.length > 0} />
        </div>
        {!route && <NotFound />}
        {route && !isWaiting && <Page key={route === door || here} route={route} here={here} />}
        {!route?.bare && <GuestReminder />}
        <PageMessages />
      </main>
      {!route?.bare && (
        <footer>
          {site.value.rules && <a href="/house-rules">{t.houseRules}</a>} {t.free}{" "}
          <PreferencesButton /> {!isShutOut.value && <a href="/docs">{t.api}</a>}{" "}
          <a href="/assets/licences.txt">{t.licences}</a>{" "}
          <a href="https://www.gacrux.no">{t.gacrux}</a>
        </footer>
      )}
      <SignInDialog />
    </>
  );
}

function Page({ route, here }: { route: Route; here: string }) {
  const { data, error } = useLoad(here, route.load);
  const [crash] = useErrorBoundary((cause) => console.error(cause));
  if (crash || (error && !data)) {
    return (
      <Empty title={t.broken}>
        <button type="button" class="primary" onClick={() => location.reload()}>
          {t.reload}
        </button>
      </Empty>
    );
  }
  return data ? <data.default id={route.path.exec(here)?.[1] ?? ""} /> : null;
}

function NotFound() {
  return (
    <Empty title={t.notFound}>
      <a href="/">{t.home}</a>
    </Empty>
  );
}

function GuestReminder() {
  const isSaid = ["/account", "/new-password"].includes(path.value);
  if (!guestPassword() || isSaid || gamesInPlay.value.length > 0) return null;
  return (
    <p class="note guest">
      {t.guest} <a href="/new-password">{t.keepAccount}</a>
    </p>
  );
}

function GameReminder() {
  const game = gamesInPlay.value.find((id) => path.value !== `/game/${id}`);
  return game ? (
    <a class="reminder" href={`/game/${game}`}>
      {t.inPlay}
    </a>
  ) : null;
}
