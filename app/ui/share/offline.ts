/** Leaves the first screen and the analysis worker to load first. */
const DELAY_MS = 2000;

/** Has the browser keep the site's files, so that it opens without a network. */
export function keepForOffline(): void {
  if (import.meta.env.PROD) setTimeout(register, DELAY_MS);
}

async function register(): Promise<void> {
  try {
    await navigator.serviceWorker.register("./sw.js");
  } catch {
    // Plain HTTP, a private window or a policy may forbid it; the site then needs the network, as any other.
  }
}
