/** What the built page carries in itself, so that it holds on any host. */
export const PAGE_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  // The editor writes style elements of its own.
  "style-src 'self' 'unsafe-inline'",
  // The PNG export draws the SVG from a data: address.
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** Only a header reaches the workers. The service worker fetches the site's files, to keep them for offline use. */
export const HEADER_POLICY = `${PAGE_POLICY}; connect-src 'self'; frame-ancestors 'none'`;
