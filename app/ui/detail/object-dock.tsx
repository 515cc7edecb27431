import { FileCode, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ObjectDetail } from "../../analysis/detail.ts";
import type { Report, ReportObject } from "../../report/types.ts";
import { SourceView } from "../code/source-view.tsx";
import { Button } from "../controls/button.tsx";
import { CopyButton } from "../controls/copy-button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { useAnswer } from "../effects/use-answer.ts";
import type { Selection } from "../store/focus-slice.ts";
import { selectedObjectIds } from "../store/selected.ts";
import { useStore } from "../store/store.ts";
import { ObjectFacts } from "./object-facts.tsx";
import { usePane } from "./parts.tsx";

/** An object, or a CRD of the ledger by way of the first object that supplies it. */
export function ObjectDock({ report, selection }: { report: Report; selection: Selection }): ReactNode {
  const live = useStore((state) => state.live);
  const [objectId] = selectedObjectIds(report, selection);
  const object = report.objects.find(({ id }) => id === objectId);
  const crd = report.ledger.find(({ name }) =>
    object ? object.role === "crd" && name === object.name : name === selection.id,
  );
  const answer = useAnswer("describe", object?.id);
  const { pane, close } = usePane(selection.id);
  if (!object && !crd) return null;
  return (
    <section ref={pane} className="dock" aria-label="Object">
      <div className="pane-head">
        <h2>
          <span className="muted">{object?.kind ?? "CustomResourceDefinition"}</span>{" "}
          {object?.name ?? crd?.name}
        </h2>
        <Button variant="quiet" icon={X} aria-label="Close the object" onClick={close} />
      </div>
      <div key={selection.id} className="dock-body">
        <ObjectFacts report={report} object={object} crd={crd} switches={answer?.value?.switches} />
        {object && answer?.value && <Sources object={object} detail={answer.value} />}
        {(!live || !object || (answer && !answer.value)) && (
          <EmptyState icon={FileCode} title="No YAML to show">
            {live
              ? "This object does not come from the chart."
              : "Drop the chart to see the template and what it renders."}
          </EmptyState>
        )}
      </div>
    </section>
  );
}

function Sources({ object, detail }: { object: ReportObject; detail: ObjectDetail }): ReactNode {
  const { rendered, template, lineSources } = detail;
  const [pickedLine, setPickedLine] = useState<number>();
  const source = (pickedLine && lineSources[pickedLine - 1]) || { ...object.source, file: template.file };
  const firstLine =
    lineSources.findIndex(({ file, line }) => file === source.file && line === source.line) + 1;
  // A line that came through `include` is shown in the file that defines it.
  const included = useAnswer("readFile", source.file === template.file ? undefined : source.file)?.value;
  const shown = included === undefined ? template : { file: source.file, text: included };
  return (
    <>
      <SourceView
        title={
          <>
            <h3>Template</h3>
            <code title={shown.file}>
              {shown.file}:{source.line}
            </code>
          </>
        }
        label="Template"
        language="template"
        text={shown.text}
        line={shown.file === source.file ? source.line : undefined}
      />
      <SourceView
        title={
          <>
            <h3>Rendered</h3>
            <span className="muted">Click a line to trace it</span>
            <CopyButton variant="quiet" aria-label="Copy the rendered YAML" text={rendered} />
          </>
        }
        label="Rendered YAML"
        language="yaml"
        text={rendered}
        line={pickedLine ?? (firstLine || undefined)}
        onLine={setPickedLine}
      />
    </>
  );
}
