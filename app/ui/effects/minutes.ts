import type { Finding } from "../../report/types.ts";
import { askAbout } from "../../worker/client.ts";
import type { State } from "../store/state.ts";
import { useStore } from "../store/store.ts";

const { getState } = useStore;

/** Workspace and finding, while the worker is asked about them. */
const asked = new Set<string>();

/**
 * Copies each decided finding into its decision, so that the minutes can name it once it is fixed or gone.
 * The copy is redacted now, while the values that it may quote are known.
 */
export function followReview(): void {
  useStore.subscribe((state, before) => {
    const { review, report, sweep } = state;
    if (review === before.review && report === before.report && sweep === before.sweep) return;
    for (const finding of [...(report?.findings ?? []), ...sweep.findings]) {
      const entry = review[finding.id];
      if (entry && !entry.finding) void record(finding, state);
    }
  });
}

async function record(finding: Finding, { job, workspace }: State): Promise<void> {
  const key = `${workspace.id} ${finding.id}`;
  if (asked.has(key)) return;
  asked.add(key);
  const redacting = job && askAbout(job, (service, sent) => service.redactFindings(sent, [finding]));
  // Without the copy the minutes still name the rule, and the next report tries again.
  const [safe] = (await redacting?.catch(() => [])) ?? [finding];
  asked.delete(key);
  if (!safe || getState().workspace.id !== workspace.id) return;
  const { id, rule, severity, message, when } = safe;
  getState().reviewFinding(finding.id, { finding: { id, rule, severity, message, when } });
}
