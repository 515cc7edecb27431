import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toConfig } from "../../config/export.ts";
import { toHtml } from "../../exports/html.ts";
import { toMarkdown } from "../../exports/markdown.ts";
import { toSarif } from "../../exports/sarif.ts";
import { toSavedReport } from "../../report/saved.ts";
import type { SharedReport } from "../../report/shared.ts";
import { toSvg } from "../../graph/draw/report-svg.ts";
import { MANUAL } from "../../rules/manual.ts";
import { Button } from "../controls/button.tsx";
import { download } from "../controls/download.ts";
import { toPng } from "./png.ts";

interface Format {
  name: string;
  purpose: string;
  extension: string;
  type: string;
  make(shared: SharedReport, link?: string): BlobPart | Promise<BlobPart>;
}

const FORMATS: Format[] = [
  { name: "HTML", purpose: "one file, opens offline", extension: "html", type: "text/html", make: toHtml },
  {
    name: "Markdown",
    purpose: "pull request or minutes",
    extension: "md",
    type: "text/markdown",
    make: ({ report, review }, link) => toMarkdown(report, review, link),
  },
  {
    name: "JSON",
    purpose: "opens on this page",
    extension: "json",
    type: "application/json",
    make: toSavedReport,
  },
  {
    name: "SARIF",
    purpose: "for code scanning",
    extension: "sarif",
    type: "application/sarif+json",
    make: ({ report, review }) => toSarif(report, { review, rules: MANUAL }),
  },
  {
    name: "SVG",
    purpose: "the graph",
    extension: "svg",
    type: "image/svg+xml",
    make: ({ report }) => toSvg(report).svg,
  },
  {
    name: "PNG",
    purpose: "the graph",
    extension: "png",
    type: "image/png",
    make: ({ report }) => toPng(toSvg(report)),
  },
  {
    name: "Accepted",
    purpose: "for .stowage.yaml",
    extension: "yaml",
    type: "application/yaml",
    make: ({ report, review }) => toConfig(report, review),
  },
];

export function Exports({ shared, link }: { shared?: SharedReport; link?: string }): ReactNode {
  const [failure, setFailure] = useState<string>();

  async function save({ name, extension, type, make }: Format): Promise<void> {
    if (!shared) return;
    const { chart } = shared.report;
    const stem = `${chart.name}-${chart.version}`.replace(/[^\w.+-]+/g, "-");
    try {
      download(`${stem}.stowage.${extension}`, await make(shared, link), type);
      setFailure(undefined);
    } catch (error) {
      setFailure(`The ${name} file could not be made: ${String(error)}`);
    }
  }

  return (
    <section>
      <h3>Download</h3>
      <ul className="share-formats">
        {FORMATS.map((format) => (
          <li key={format.name}>
            <Button icon={Download} disabled={!shared} onClick={() => save(format)}>
              {format.name}
            </Button>
            <span className="muted">{format.purpose}</span>
          </li>
        ))}
      </ul>
      {failure && (
        <p role="alert" className="share-notice" data-tone="error">
          {failure}
        </p>
      )}
    </section>
  );
}
