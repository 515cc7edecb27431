/** The fixed parts of every message in the source, as `scripts/build/prose.ts` collects them for the build. */
declare module "virtual:prose" {
  const texts: string[];
  export default texts;
}
