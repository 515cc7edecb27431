// Fails when an import points down the layer list, or when the core knows of Node, the DOM or React.
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";

const CORE = [
  "errors",
  "collections",
  "text",
  "json",
  "archive",
  "gotemplate",
  "goyaml",
  "sprig",
  "helm",
  "kube",
  "repository",
  "kustomize",
  "stack",
  "deployment",
  "release",
  "cluster",
  "trace",
  "deployer",
  "sequence",
  "flags",
  "rollout",
  "report",
  "link",
  "graph",
  "exports",
  "redact",
  "rules",
  "fixes",
  "reporting",
  "analysis",
  "explore",
  "repair",
  "config",
];
const LAYERS = [...CORE, "cli", "worker", "ui"];
const IMPORT = /(?:^(?:import|export)\b[^;"]*?\bfrom\s*|^import\s*|\bimport\()"([^"]+)"/gm;
const BROWSER_PACKAGE = /^(react|zustand|comlink|radix-ui|idb-keyval|@xyflow|@codemirror)/;

function fault(file: string, specifier: string): string | undefined {
  const layer = file.split(path.sep)[1] ?? "";
  if (!LAYERS.includes(layer)) return `app/${layer} is not a known layer`;
  if (specifier.startsWith("node:") && layer !== "cli") return "only cli/ may use Node";
  if (BROWSER_PACKAGE.test(specifier) && layer !== "ui" && layer !== "worker")
    return "only ui/ and worker/ may use browser packages";
  if (!specifier.startsWith(".")) return undefined;
  const target = path.join(path.dirname(file), specifier).split(path.sep)[1] ?? "";
  if (target === "cli" && layer !== "cli") return "nothing may import cli/";
  return LAYERS.indexOf(target) > LAYERS.indexOf(layer) ? `${layer}/ may not import ${target}/` : undefined;
}

const sources = readdirSync("app", { recursive: true, encoding: "utf8" })
  .filter((file) => /\.tsx?$/.test(file) && !/\.test\.|(^|[\\/])testing[\\/]/.test(file))
  .map((file) => path.join("app", file));

const faults = sources.flatMap((file) =>
  [...readFileSync(file, "utf8").matchAll(IMPORT)].flatMap(([, specifier = ""]) => {
    const reason = fault(file, specifier);
    return reason ? [`${file}: imports ${specifier}, but ${reason}`] : [];
  }),
);

console.log(faults.join("\n") || `Imports of ${sources.length} files point the right way.`);
process.exitCode = faults.length ? 1 : 0;
