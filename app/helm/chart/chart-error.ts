import { YamlError } from "../../goyaml/read.ts";
import { InputError, LimitError } from "../../errors/input.ts";

/** A chart that Helm refuses to load. */
export class ChartError extends InputError {
  override name = "ChartError";

  /** `where` is a key of `ChartSource.files`, perhaps with a line. */
  constructor(
    readonly where: string,
    /** What Helm prints after `Error: `. */
    readonly helmMessage: string,
    readonly hint = "",
  ) {
    super(`${where}: ${helmMessage}${hint}`);
  }
}

/** Valid YAML of the wrong shape. */
export class ShapeError extends YamlError {
  constructor(found: unknown, wanted: string) {
    const kind = Array.isArray(found) ? "array" : (typeof found).replace("boolean", "bool");
    const reason = `cannot unmarshal ${kind} into Go ${wanted}`;
    super(reason, 1, `error unmarshaling JSON: while decoding JSON: json: ${reason}`);
  }
}

/** What Go's `yaml.Unmarshal` says. */
export function unmarshalMessage(error: YamlError): string {
  return error instanceof ShapeError ? error.message : `error converting YAML to JSON: ${error.message}`;
}

/** Runs `read` on one of a chart's own YAML files, and words a fault in it as Helm does. */
export function loading<Result>(
  { name, file }: { name: string; file: string },
  read: () => Result,
  wording = unmarshalMessage,
): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof LimitError) throw new LimitError(`${file}: ${error.message}`);
    if (!(error instanceof YamlError)) throw error;
    const where = error instanceof ShapeError ? file : `${file}:${error.line}`;
    throw new ChartError(where, `cannot load ${name}: ${wording(error)}`, error.hint);
  }
}
