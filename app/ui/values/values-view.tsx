import { FilePlus, SlidersHorizontal } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { Plain } from "../code/listing.tsx";
import { SourceView } from "../code/source-view.tsx";
import { Button } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { SeverityIcon } from "../controls/severity-icon.tsx";
import { useAnswer } from "../effects/use-answer.ts";
import { pickFiles } from "../intake/file-inputs.tsx";
import { useStore } from "../store/store.ts";
import { ValuesEditor } from "./values-editor.tsx";
import { valuesFault } from "./values-fault.ts";
import "./values.css";

function typeValues(valuesDraft: string): void {
  useStore.setState({ valuesDraft });
  if (!valuesFault(valuesDraft)) useStore.getState().changeWork({ editedValues: valuesDraft });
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

function YourValues(): ReactNode {
  const draft = useStore((state) => state.valuesDraft);
  const fault = useMemo(() => valuesFault(draft), [draft]);
  return (
    <div className="editor-pane">
      <div className="editor-title">
        <h3>Your values</h3>
        <Button variant="quiet" icon={FilePlus} onClick={() => pickFiles("values")}>
          Add a file…
        </Button>
      </div>
      <ValuesEditor text={draft} fault={fault} onChange={typeValues} />
      <p className="values-status" data-tone={fault ? "error" : "neutral"}>
        {fault && <SeverityIcon severity="error" />}
        <output>
          {fault
            ? `Line ${fault.line}: ${fault.message}. The report shows the last valid values.`
            : "The report follows as you type. Esc, then Tab, leaves the editor."}
        </output>
      </p>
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
