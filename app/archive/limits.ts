/** Of one upload, unpacked, with all the archives inside it. */
export const MAX_BYTES = 100 * 2 ** 20;
export const MAX_FILES = 50_000;

/** Of subcharts, and of archives within archives. */
export const MAX_CHART_DEPTH = 32;

/** Helm's own limit for one file of a chart. */
export const MAX_HELM_FILE = 5 * 2 ** 20;
