import { effect, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { routes } from "../routes";
import { site } from "../site/site";

export const path = signal(location.pathname);

export function navigate(to: string, { replace = false } = {}): void {
  if (to === location.pathname + location.search) return;
  history[replace ? "replaceState" : "pushState"](null, "", to);
  path.value = location.pathname;
  scrollTo(0, 0);
}

/** What waits for the reader, by the part of the app that knows of it. It leads the tab's title. */
const urgent = signal<Record<string, string | undefined>>({});
const pageTitle = signal<string | undefined>(undefined);

export function useTitle(title: string | undefined): void {
  const { name } = site.value;
  useEffect(() => {
    pageTitle.value = title ? `${title} · ${name}` : name;
  }, [title, name]);
}

export function useUrgentTitle(source: string, text: string | undefined): void {
  useEffect(() => {
    urgent.value = { ...urgent.peek(), [source]: text };
  }, [text]);
}

effect(() => {
  const first = Object.values(urgent.value).find(Boolean);
  if (pageTitle.value) document.title = first ? `● ${first} · ${pageTitle.value}` : pageTitle.value;
});

addEventListener("popstate", () => (path.value = location.pathname));

// A plain link to one of our pages keeps the socket open.
addEventListener("click", (event) => {
  const link = (event.target as Element).closest?.("a");
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (!link || link.target || link.hash || link.origin !== location.origin) return;
  if (!routes.some((route) => route.path.test(link.pathname))) return;
  event.preventDefault();
  navigate(link.pathname + link.search);
});
