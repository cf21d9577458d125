import { signal } from "@preact/signals";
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

export function useTitle(title: string | undefined): void {
  const { name } = site.value;
  useEffect(() => {
    document.title = title ? `${title} · ${name}` : name;
  }, [title, name]);
}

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
