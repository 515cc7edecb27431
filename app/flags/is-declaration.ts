const KIND = /^ {0,2}"?kind"?:[ \t]*["']?(?:Application|HelmRelease)["',]*[ \t]*(?:#.*)?\r?$/gm;
const GROUP = /^ {0,2}"?apiVersion"?:[ \t]*["']?(?:argoproj\.io|helm\.toolkit\.fluxcd\.io)\//m;
/** What kubectl prints of a cluster may hold one too. */
const DUMP = /^ {0,2}"?(?:items"?:|kind"?:[ \t]*["']?CustomResourceDefinition)/m;

/** Whether a text looks like one Application or HelmRelease. It is not parsed. */
export function isDeclaration(text: string): boolean {
  return text.match(KIND)?.length === 1 && GROUP.test(text) && !DUMP.test(text);
}
