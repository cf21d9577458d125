import type { Refusal as Told } from "./contract";

export class Refusal extends Error {
  case?: Told["case"];
  values?: Told["values"];

  constructor(
    message: string,
    readonly code?: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

async function request(path: string, init: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch(() => {
    throw new Refusal("", "offline");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ code: "fault" }));
  throw Object.assign(new Refusal(refusal.error, refusal.code, response.status), refusal);
}

export async function get<T>(path: string): Promise<T> {
  return (await request(path, { headers: { Accept: "application/json" } })).json();
}

export async function getLines<T>(path: string): Promise<T[]> {
  const response = await request(path, { headers: { Accept: "application/x-ndjson" } });
  const lines = (await response.text()).split("\n").filter(Boolean);
  return lines.map((line) => JSON.parse(line));
}

/** The last command, if we never learnt what became of it. */
let inDoubt: { command: string; key: string } | undefined;

/** Each press has a key. Pressing again after a lost answer reuses it, so the deed is done once. */
export async function post<T = unknown>(path: string, fields: object = {}): Promise<T> {
  const body = JSON.stringify(fields);
  const command = `${path} ${body}`;
  const key =
    inDoubt?.command === command
      ? inDoubt.key
      : crypto.getRandomValues(new Uint32Array(4)).join("-");
  inDoubt = undefined;
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
  try {
    return await (await request(path, { method: "POST", headers, body })).json();
  } catch (refusal) {
    if (((refusal as Refusal).status ?? 503) >= 500) inDoubt = { command, key };
    throw refusal;
  }
}

/** A command that stands for as long as its answer is open. */
export async function holdOpen(path: string, fields: object, signal: AbortSignal): Promise<void> {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(fields);
  await (await request(path, { method: "POST", headers, body, signal })).text();
}

export async function upload<T>(path: string, file: Blob): Promise<T> {
  return (await request(path, { method: "POST", body: file })).json();
}

export async function remove(path: string): Promise<void> {
  await request(path, { method: "DELETE" });
}
