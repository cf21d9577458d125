import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { timeOfDay } from "../../i18n/format";
import type { Climb, Climbs } from "../../net/contract";
import { useGet, useThrottled } from "../../net/hooks";
import { serverNow } from "../../net/socket";
import type { Head } from "../../net/types";
import { t } from "./text";

const LINES = 5;
const RELOAD_MS = 8000;
const HEIGHT = 190;
const MARGIN = { left: 28, right: 8, top: 8, bottom: 22 };

/** The leaders' scores over time. */
export function Chart({ head }: { head: Head }) {
  const results = useThrottled(head.nbGames - head.nbPlaying, RELOAD_MS);
  const path = `/api/tournament/${head.id}/history?nb=${LINES}`;
  const lines = useGet<Climbs>(path, [results, head.isFinished]).data?.players ?? [];
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(300);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 300));
    observer.observe(box.current as Element);
    return () => observer.disconnect();
  }, []);

  const points = lines.flatMap((line) => line.points);
  const start = head.startsAt;
  const end = Math.max(
    start + 1000,
    head.isFinished ? 0 : serverNow(),
    ...points.map(([ms]) => ms),
  );
  const gridStep = Math.ceil(Math.max(4, ...points.map(([, score]) => score)) / 4);
  const x = (ms: number) =>
    MARGIN.left + ((ms - start) / (end - start)) * (width - MARGIN.left - MARGIN.right);
  const y = (score: number) =>
    MARGIN.top + (1 - score / (4 * gridStep)) * (HEIGHT - MARGIN.top - MARGIN.bottom);
  const trace = (line: Climb) =>
    `M${x(start)} ${y(0)}${line.points.map(([ms, score]) => `H${x(ms)}V${y(score)}`).join("")}H${x(end)}`;
  const scores = lines.map((line) => `${line.name} ${line.points.at(-1)?.[1] ?? 0}`).join(", ");

  return (
    <section class="card stack chart">
      <h2>{t.chart}</h2>
      <div ref={box}>
        <svg height={HEIGHT} role="img" aria-label={t.chartLabel({ scores })}>
          {[0, 1, 2, 3, 4].map((n) => (
            <g key={n}>
              <line x1={MARGIN.left} x2={width} y1={y(n * gridStep)} y2={y(n * gridStep)} />
              <text x={MARGIN.left - 8} y={y(n * gridStep) + 4} text-anchor="end">
                {n * gridStep}
              </text>
            </g>
          ))}
          <text x={MARGIN.left} y={HEIGHT - 3}>
            {timeOfDay(start)}
          </text>
          <text x={width} y={HEIGHT - 3} text-anchor="end">
            {timeOfDay(end)}
          </text>
          {lines
            .map((line, place) => <path key={line.name} class={`line-${place}`} d={trace(line)} />)
            .reverse()}
        </svg>
      </div>
      <ul class="row" aria-hidden="true">
        {lines.map((line, place) => (
          <li key={line.name} class={`line-${place}`}>
            {line.name}
          </li>
        ))}
      </ul>
    </section>
  );
}
