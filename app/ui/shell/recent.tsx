import { History, Trash2 } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useState } from "react";
import { InputError } from "../../errors/input.ts";
import { counted } from "../../report/counted.ts";
import { Button } from "../controls/button.tsx";
import { VERDICT_LABELS, VerdictIcon } from "../controls/verdict-icon.tsx";
import {
  forgetWorkspace,
  keepWorkspace,
  listWorkspaces,
  peekAtWorkspace,
  takeWorkspace,
} from "../storage/database.ts";
import type { Summary } from "../storage/records.ts";
import { useStore } from "../store/store.ts";
import { newId } from "../store/work.ts";

const SHOWN_AT_FIRST = 4;
const ORIGINS = { own: "", example: "example", link: "shared link", report: "saved report" };

function titleOf({ chartName, upload, seen }: Summary): string {
  return `${chartName ?? upload ?? "No chart yet"} ${seen?.version ?? ""}`.trim();
}

function contentsOf({ origin, chartName, upload, holds }: Summary): string {
  const { values, flags, cluster, fixes, decisions } = holds;
  const parts = [
    ORIGINS[origin],
    values > 0 && counted(values, "value source"),
    flags && "flags",
    cluster > 0 && counted(cluster, "cluster file"),
    fixes && "fixes applied",
    decisions > 0 && counted(decisions, "decision"),
    origin === "own" && chartName && !upload && "drop the chart to go on",
  ];
  return parts.filter(Boolean).join(" · ");
}

function timeOf({ changedAt }: Summary): string {
  const date = new Date(changedAt);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, isToday ? { timeStyle: "short" } : { dateStyle: "medium" });
}

async function open({ id }: Summary): Promise<void> {
  const workspace = await takeWorkspace(id);
  if (!workspace) throw new InputError("This workspace was forgotten in another tab.");
  useStore.getState().enter(workspace);
}

async function forget(summary: Summary, refresh: () => void): Promise<void> {
  // One that a newer Stowage stored cannot be read, and so not brought back.
  const workspace = await peekAtWorkspace(summary.id).catch(() => undefined);
  await forgetWorkspace(summary.id);
  if (!workspace) return;
  const undo = async (): Promise<void> => void (await keepWorkspace({ ...workspace, id: newId() }));
  const accept = (): void => void useStore.getState().takeInput(undo).then(refresh);
  useStore.setState({ offer: { text: `Forgot ${titleOf(summary)}.`, label: "Undo", accept } });
}

/** The stored workspaces, other than the one whose files wait on the start page. */
export function Recent(): ReactNode {
  const current = useStore((state) => state.workspace.id);
  const takeInput = useStore((state) => state.takeInput);
  const [stored, setStored] = useState<Summary[]>([]);
  const [showsAll, setShowsAll] = useState(false);
  // A browser that keeps nothing has said so at the start.
  const refresh = useCallback(() => void listWorkspaces().then(setStored, () => undefined), []);

  useEffect(() => {
    refresh();
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, [refresh, current]);

  const all = stored.filter(({ id }) => id !== current);
  if (!all.length) return null;
  return (
    <section className="recent">
      <h2 className="eyebrow" id="recent">
        Recent workspaces
      </h2>
      <ul aria-labelledby="recent">
        {(showsAll ? all : all.slice(0, SHOWN_AT_FIRST)).map((summary) => (
          <li key={summary.id}>
            <button type="button" onClick={() => takeInput(() => open(summary)).then(refresh)}>
              {summary.seen ? <VerdictIcon outcome={summary.seen} /> : <History size={14} aria-hidden />}
              <strong>{titleOf(summary)}</strong>
              <span className="muted">
                {[summary.seen && VERDICT_LABELS[summary.seen.verdict], contentsOf(summary)]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
              <time className="muted">{timeOf(summary)}</time>
            </button>
            <Button
              variant="quiet"
              icon={Trash2}
              aria-label={`Forget ${titleOf(summary)}`}
              onClick={() => takeInput(() => forget(summary, refresh)).then(refresh)}
            />
          </li>
        ))}
      </ul>
      {!showsAll && all.length > SHOWN_AT_FIRST && (
        <Button variant="quiet" onClick={() => setShowsAll(true)}>
          Show all {all.length}
        </Button>
      )}
    </section>
  );
}
