// OpenAPI does not say whether `false` or `""` is the same as leaving a field out. The Go types do.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const STRUCT = /^type (\w+) struct \{\n([^]*?)^\}/gm;
const FIELD = /^\t(?:\w+ +)?(\S+) +`(?:[^`]* )?json:"([\w$]*)/gm;

/** Reads the structs of k8s.io/api and k8s.io/apimachinery. */
export class GoStructs {
  private readonly packages = new Map<string, Map<string, string>>();

  constructor(private readonly modules: string) {}

  /** Whether a field of a struct, such as `core.v1.PodSpec`, is known to be no pointer. */
  isPlain(struct: string, key: string): boolean {
    const home = struct.slice(0, struct.lastIndexOf(".") + 1);
    const body = this.structsOf(home).get(struct.slice(home.length)) ?? "";
    return [...body.matchAll(FIELD)].some(([, type = "", name]) => {
      if (name) return name === key && !type.startsWith("*");
      return type === "metav1.TypeMeta"
        ? ["apiVersion", "kind"].includes(key)
        : this.isPlain(home + type, key);
    });
  }

  private structsOf(home: string): Map<string, string> {
    const structs = this.packages.get(home) ?? this.read(home);
    this.packages.set(home, structs);
    return structs;
  }

  private read(home: string): Map<string, string> {
    const folder = join(this.modules, home.includes(".pkg.") ? "" : "api", ...home.split("."));
    const files = existsSync(folder) ? readdirSync(folder).filter((file) => file.startsWith("types")) : [];
    const source = files.map((file) => readFileSync(join(folder, file), "utf8")).join("\n");
    return new Map([...source.matchAll(STRUCT)].map(([, name = "", body = ""]) => [name, body]));
  }
}
