import "./series.css";
import type { SeriesPage } from "../net/contract";
import { useGet, usePolling } from "../net/hooks";
import { useTitle } from "../shell/navigation";
import { Pending } from "../ui/Empty";
import { Table, Title } from "./Table";

const TURN_MS = 12_000;
const LINES = 12;

/** A long table turns its own pages. */
export default function ProjectorPage({ id }: { id: string }) {
  const turn = usePolling(TURN_MS);
  const { data, error } = useGet<SeriesPage>(`/api/series/${id}`, [turn]);
  useTitle(data?.name);
  if (!data) return <Pending error={error} />;
  const start = (turn % Math.max(1, Math.ceil(data.standing.length / LINES))) * LINES;
  return (
    <div class="stack season-projector">
      <Title series={data} />
      <div class="card">
        <Table series={data} lines={data.standing.slice(start, start + LINES)} />
      </div>
    </div>
  );
}
