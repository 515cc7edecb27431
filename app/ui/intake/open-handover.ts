import { InputError } from "../../errors/input.ts";
import { handoverPath, readHandover } from "../../link/handover.ts";
import { useStore } from "../store/store.ts";
import { NO_WORK } from "../store/work.ts";
import { newWorkspace } from "../store/workspace.ts";
import { holdChart } from "./read-chart.ts";

/** Takes what `stowage open` serves, in a workspace of its own. */
export async function openHandover(token: string): Promise<void> {
  const address = new URL(handoverPath(token), location.href).href;
  const module = (await import(/* @vite-ignore */ address).catch(() => {
    throw new InputError(
      "This address has expired. Run `stowage open` again, and use the address that it prints.",
    );
  })) as { default: string };
  const { charts: given, givenCharts: supplied, ...scenario } = readHandover(module.default);
  const charts = Object.fromEntries(
    Object.entries(given).map(([role, chart]) => [role, { ...holdChart(chart.upload), ...chart }]),
  );
  const givenCharts = supplied?.map(({ upload, name, version }) => ({
    held: holdChart(upload),
    name,
    version,
  }));
  useStore.getState().enter(
    newWorkspace({
      work: {
        ...NO_WORK,
        ...scenario,
        picks: { ...NO_WORK.picks, ...scenario.picks },
        charts,
        givenCharts,
      },
    }),
  );
}
