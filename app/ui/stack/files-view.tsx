import { FileCode } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { EmptyState } from "../controls/empty-state.tsx";
import { SeverityIcon } from "../controls/severity-icon.tsx";
import { useAnswer } from "../effects/use-answer.ts";
import { selectedFinding } from "../store/selected.ts";
import { useStore } from "../store/store.ts";
import { ValuesEditor } from "../values/values-editor.tsx";
import { valuesFault } from "../values/values-fault.ts";
import { PatchButton } from "./patch-button.tsx";
import "../values/values.css";
import "./stack.css";

/** Edits a copy of the repository: values, `needs`, anything that its parts are read from. */
export function FilesView(): ReactNode {
  const live = useStore((state) => state.live);
  const byPart = useAnswer("filesByPart", "")?.value;
  const wanted = useStore((state) => state.part?.name ?? selectedFinding(state)?.parts?.[0]);
  const edits = useStore((state) => state.work.edits);
  const [picked, setPicked] = useState<string>();
  const chart = useStore((state) => state.work.charts.chart?.id);
  // An edit may take a file out of the stack, and it must stay in reach.
  const groups = [...(byPart ?? []), ["Edited", (edits ?? []).map(({ name }) => name)] as const].filter(
    ([, files]) => files.length > 0,
  );
  const path = picked ?? (groups.find(([name]) => name === wanted) ?? groups[0])?.[1][0];
  const file = useAnswer("readRepositoryFile", path);
  if (!live || (byPart && path === undefined)) {
    return (
      <EmptyState icon={FileCode} title="No files to edit">
        {live
          ? "These charts are packed, and go with their defaults."
          : "Drop the repository to change its values."}
      </EmptyState>
    );
  }
  if (path === undefined) return null;

  return (
    <div className="editor-pane stack-files">
      <div className="editor-title">
        <select
          className="field"
          aria-label="File"
          value={path}
          onChange={({ target }) => setPicked(target.value)}
        >
          {groups.map(([name, files], index) => (
            <optgroup key={index} label={name}>
              {files.map((each) => (
                <option key={each}>{each}</option>
              ))}
            </optgroup>
          ))}
        </select>
        {Boolean(edits?.length) && <PatchButton />}
      </div>
      {file && (
        <FileEditor
          key={`${chart} ${path}`}
          path={path}
          saved={file.value ?? ""}
          onEdit={() => setPicked(path)}
        />
      )}
    </div>
  );
}

function FileEditor({ path, saved, onEdit }: { path: string; saved: string; onEdit(): void }): ReactNode {
  const [draft, setDraft] = useState<string>();
  // The draft goes when its chip takes the edit back, and stays when the edit is refused.
  const isEdited = useStore(({ work }) => work.edits?.some(({ name }) => name === path) ?? false);
  const isRefused = useStore((state) => state.alert !== undefined);
  const [wasEdited, setWasEdited] = useState(isEdited);
  if (isEdited !== wasEdited) {
    setWasEdited(isEdited);
    if (!isEdited && !isRefused) setDraft(undefined);
  }
  // A template is no YAML until it is rendered.
  const isYaml = useMemo(() => !saved.includes("{{") && !valuesFault(saved), [saved]);
  const fault = useMemo(() => (isYaml && draft ? valuesFault(draft) : undefined), [isYaml, draft]);

  function type(typed: string): void {
    // The editor ends its lines with LF, and a patch must not change every line.
    const text = saved.includes("\r\n") ? typed.replaceAll(/\r?\n/g, "\r\n") : typed;
    if (draft === undefined && text === saved) return;
    setDraft(typed);
    onEdit();
    if (isYaml && valuesFault(typed)?.severity === "error") return;
    const { work, changeWork } = useStore.getState();
    const { edits = [] } = work;
    const last = edits.find(({ name }) => name === path);
    const base = last && (draft !== undefined || last.text === saved) ? last.base : saved;
    const others = edits.filter((edit) => edit !== last);
    changeWork({ edits: text === base ? others : [...others, { name: path, text, base }] });
  }

  return (
    <>
      <p className="values-status" data-tone={fault?.severity ?? "neutral"}>
        {fault && <SeverityIcon severity={fault.severity} />}
        <output>
          {fault
            ? `Line ${fault.line}: ${fault.message}.`
            : "The report follows as you type; your files stay as they are. Esc, then Tab, leaves the editor."}
        </output>
      </p>
      <ValuesEditor text={draft ?? saved.replaceAll("\r\n", "\n")} fault={fault} onChange={type} />
    </>
  );
}
