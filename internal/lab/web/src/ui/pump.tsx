import type { PumpChart } from "../protocol";
import { clamp, format } from "../units";

const [width, height, left, top, bottom, right] = [292, 130, 52, 8, 112, 284];

/** A pump's head against its flow, with a dot where it is working. */
export function PumpCurve({ points, working: [flow, rise] }: PumpChart) {
  const [shutOff, runOut] = [points[0]?.[1] ?? 1, points.at(-1)?.[0] ?? 1];
  const x = (rate: number) => left + (right - left) * clamp(rate / runOut, 0, 1);
  const y = (head: number) => bottom - (bottom - top) * clamp(head / shutOff, 0, 1);
  return (
    <section class="phases pump">
      <h3>Pump curve</h3>
      <svg viewBox={`0 0 ${width} ${height}`} role="img" aria-label="Pump curve">
        <rect x={left} width={width - left} height={bottom} class="gas" />
        <path d={`M${points.map(([rate, head]) => `${x(rate)} ${y(head)}`).join("L")}`} class="curve" />
        {[0, shutOff / 2, shutOff].map((head) => (
          <text key={head} x={left - 5} y={y(head) + 3} text-anchor="end">
            {head > 0 ? format(head, "Pa") : "0"}
          </text>
        ))}
        <text x={x(runOut / 2)} y={height - 4} text-anchor="middle">
          {format(runOut / 2, "m³/s")}
        </text>
        <text x={width} y={height - 4} text-anchor="end">
          {format(runOut, "m³/s")}
        </text>
        <circle cx={x(flow)} cy={y(rise)} r={4.5} />
      </svg>
    </section>
  );
}
