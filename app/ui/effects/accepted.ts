import { useStore } from "../store/store.ts";

const { getState, setState } = useStore;

/** A finding that `.stowage.yaml` accepts starts as accepted. What the user has decided here stands. */
export function followAccepted(): void {
  useStore.subscribe(({ job, goodWork }, before) => {
    if (job !== before.job && goodWork.config) void markAccepted(goodWork.config !== before.goodWork.config);
  });
}

async function markAccepted(isNew: boolean): Promise<void> {
  const { accept, unmatchedRemark } = await import("../../config/accepted.ts");
  const { report, review, goodWork } = getState();
  const { config } = goodWork;
  if (!report || !config) return;
  const accepting = accept(report, config.accepted);
  const unmatched = isNew ? accepting.unused.filter(({ chart }) => !chart.includes("*")) : [];
  setState({
    review: { ...accepting.review, ...review },
    ...(unmatched.length > 0 && {
      notice: unmatched.map((entry) => unmatchedRemark(config.file, entry)).join(" "),
    }),
  });
}
