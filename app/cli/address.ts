/** Where `stowage serve` listens, and so where a link leads unless it is given another base. */
export const LOOPBACK = "127.0.0.1";
export const DEFAULT_PORT = 4173;
