import { FilePlus, SlidersHorizontal } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { Plain } from "../code/listing.tsx";
import { SourceView } from "../code/source-view.tsx";
import { Button } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { SeverityIcon } from "../controls/severity-icon.tsx";
import { useAnswer } from "../effects/use-answer.ts";
import { pickFiles } from "../intake/file-inputs.tsx";
import { readFlagsLine } from "../store/scenario.ts";
import { useStore } from "../store/store.ts";
import { valueEntries } from "../store/value-sources.ts";
import { type Layer, layersOf } from "./overrides.ts";
import { overrideText, SourceList } from "./source-list.tsx";
import { ValuesEditor } from "./values-editor.tsx";
import { type ValuesFault, valuesFault } from "./values-fault.ts";
import "./values.css";

function typeValues(valuesDraft: string): void {
  useStore.setState({ valuesDraft, alert: undefined });
  if (valuesFault(valuesDraft)?.severity !== "error")
    useStore.getState().changeWork({ editedValues: valuesDraft });
}

export function ValuesView(): ReactNode {
  const live = useStore((state) => state.live);
  if (!live) return <SharedValues />;
  return (
    <div className="values-view">
      <YourValues />
      <Reference />
    </div>
  );
}

function statusOf(
  fault: ValuesFault | undefined,
  layers: Layer[],
): { severity?: ValuesFault["severity"]; text: string } {
  if (fault) {
    const lastValid = fault.severity === "error" ? " The report shows the last valid values." : "";
    return { severity: fault.severity, text: `Line ${fault.line}: ${fault.message}.${lastValid}` };
  }
  const overrides = layers.find(({ from }) => from === "editor")?.overriddenBy ?? [];
  if (overrides.length)
    return { severity: "warning", text: `In the editor, ${overrides.map(overrideText).join("; ")}.` };
  return { text: "The report follows as you type. Esc, then Tab, leaves the editor." };
}

function YourValues(): ReactNode {
  const draft = useStore((state) => state.valuesDraft);
  const fault = useMemo(() => valuesFault(draft), [draft]);
  const work = useStore((state) => state.work);
  const layers = useMemo(() => layersOf(valueEntries(work, readFlagsLine(work)), work.picks.helm), [work]);
  const { severity, text } = statusOf(fault, layers);
  return (
    <div className="editor-pane">
      <div className="editor-title">
        <h3>Your values</h3>
        <Button variant="quiet" icon={FilePlus} onClick={() => pickFiles("values")}>
          Add a file…
        </Button>
      </div>
      {layers.length > 1 && <SourceList layers={layers} />}
      {/* Above the editor, where no floating message covers it. */}
      <p className="values-status" data-tone={severity ?? "neutral"}>
        {severity && <SeverityIcon severity={severity} />}
        <output>{text}</output>
      </p>
      <ValuesEditor text={draft} fault={fault} onChange={typeValues} />
    </div>
  );
}

/** The defaults of each chart, and the dropped values files, to look things up in. */
function Reference(): ReactNode {
  const charts = useStore((state) => state.report?.charts);
  const dropped = useStore((state) => state.work.valuesFiles);
  const [picked, setPicked] = useState("");
  const file = dropped.find(({ name }) => `file:${name}` === picked);
  const chart = charts?.find(({ id }) => `chart:${id}` === picked) ?? charts?.[0];
  const defaults = useAnswer("readFile", `${chart?.folder ?? ""}values.yaml`);
  const text = file?.text ?? (defaults && (defaults.value ?? "# This chart has no values.yaml."));
  return (
    <SourceView
      title={
        <>
          <h3>{file ? "Values file" : "Defaults"}</h3>
          <select
            className="field"
            aria-label="Values to look at"
            value={picked}
            onChange={({ target }) => setPicked(target.value)}
          >
            {charts?.map(({ id }) => (
              <option key={id} value={`chart:${id}`}>
                {id}
              </option>
            ))}
            {dropped.map(({ name }) => (
              <option key={name} value={`file:${name}`}>
                {name}
              </option>
            ))}
          </select>
        </>
      }
      label={file?.name ?? "Default values"}
      language="yaml"
      text={text ?? ""}
    />
  );
}

function SharedValues(): ReactNode {
  const values = useStore((state) => state.shared?.values?.current);
  if (values) {
    return (
      <div className="shared-values">
        <Plain title="The sender's values" text={values} />
      </div>
    );
  }
  return (
    <EmptyState icon={SlidersHorizontal} title="This report holds no values">
      Drop the chart to see its defaults and try values of your own.
    </EmptyState>
  );
}
