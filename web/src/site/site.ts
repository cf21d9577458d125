import { signal } from "@preact/signals";
import type { Site } from "../net/contract";
import { get } from "../net/http";

const sent = globalThis.document?.querySelector<HTMLMetaElement>("meta[name=site]")?.content;

/** The site's settings as this reader may know them. The server puts them in the page. */
export const site = signal<Site>(JSON.parse(sent ?? '{"name": "Flambeau", "may": {}}'));

export async function loadSite(): Promise<void> {
  site.value = await get<Site>("/api/site");
}
