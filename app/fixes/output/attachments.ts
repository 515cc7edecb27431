import { NO_CHART } from "../../archive/no-chart.ts";
import type { ChartSource } from "../../archive/types.ts";
import { getOrInsert } from "../../collections/get-or-insert.ts";
import type { Attachments } from "../../deployer/deployer.ts";
import { loadChart } from "../../helm/chart/load.ts";
import type { HelmVersion, ValueSource } from "../../helm/types.ts";
import type { TextFile } from "../../text/encoding.ts";

/** A name from a chart or a user, as the name of a file that is safe everywhere. */
export function safeName(name: string): string {
  return name
    .replace(/[^\w.+-]+/g, "_")
    .replace(/^[.-]/, "_")
    .slice(-100);
}

/** The files that a script's commands refer to, each with a path of its own. */
export class Bundle implements Attachments {
  readonly isShared: boolean;
  readonly charts = new Map<ChartSource, string>();
  readonly texts = new Map<string, () => string>();
  private readonly userFiles = new Map<TextFile, string>();
  private readonly taken = new Set<string>();
  private readonly secret: ReadonlySet<ValueSource>;

  /** The values in `secret` are not spelled out: `-f values.yaml` stands for them all. */
  constructor(
    fixedChart: ChartSource,
    private readonly helm: HelmVersion,
    secret?: ReadonlySet<ValueSource>,
  ) {
    this.isShared = !!secret;
    this.secret = secret ?? new Set();
    if (fixedChart !== NO_CHART) this.chart(fixedChart);
  }

  chart(source: ChartSource): string {
    const { name, version } = loadChart(source, this.helm).metadata;
    const path = getOrInsert(this.charts, source, () => this.claim(safeName(`${name}-${version}.tgz`)));
    return `./${path}`;
  }

  file(wanted: string, content: () => string): string {
    const path = this.claim(wanted);
    this.texts.set(path, content);
    return path;
  }

  values(sources: ValueSource[]): string[] {
    const open = sources.filter((source) => !this.secret.has(source));
    return [
      ...(open.length < sources.length ? ["-f", "values.yaml"] : []),
      ...open.flatMap((each) => this.flag(each)),
    ];
  }

  private flag(source: ValueSource): string[] {
    if (source.kind === "file") return ["-f", this.userFile(source)];
    if (source.kind !== "set-file") return [`--${source.kind}`, source.text];
    const paths = new Map(source.files.map((file) => [file.name, this.userFile(file)]));
    return [
      "--set-file",
      source.text.replace(/(?<=[=,{])[^=,{}]+(?=$|[,}])/g, (name) => paths.get(name) ?? name),
    ];
  }

  private userFile(file: TextFile): string {
    const name = safeName(file.name.replace(/^.*[/\\]/, "") || "values.yaml");
    return getOrInsert(this.userFiles, file, () => this.file(`values/${name}`, () => file.text));
  }

  /** Some file systems do not tell upper case from lower. */
  private claim(wanted: string): string {
    let path = wanted;
    for (let count = 2; this.taken.has(path.toLowerCase()); count++)
      path = wanted.replace(/(\.[a-z]*)?$/i, `-${count}$1`);
    this.taken.add(path.toLowerCase());
    return path;
  }
}
