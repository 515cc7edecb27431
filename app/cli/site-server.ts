import { createHash, timingSafeEqual } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import path from "node:path";
import { HEADER_POLICY } from "./security-policy.ts";

const TYPES = new Map([
  [".html", "text/html; charset=utf-8"],
  [".js", "text/javascript; charset=utf-8"],
  [".css", "text/css; charset=utf-8"],
  [".txt", "text/plain; charset=utf-8"],
  [".json", "application/json"],
  [".webmanifest", "application/manifest+json"],
  [".svg", "image/svg+xml"],
  [".png", "image/png"],
  [".woff2", "font/woff2"],
]);

/** For whoever knows its path, and only within the page itself. */
export interface SecretModule {
  path: string;
  module: string;
}

const SECRET_HEADERS = {
  "content-type": TYPES.get(".js"),
  "cache-control": "no-store",
  "cross-origin-resource-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** Serves the files in `root`, and nothing outside it. */
export function siteServer(root: string, secret?: SecretModule): Server {
  return createServer(async (request, response) => {
    if (request.method !== "GET" && request.method !== "HEAD")
      return void response.writeHead(405, { allow: "GET, HEAD" }).end();
    if (secret && timingSafeEqual(digest(request.url ?? ""), digest(secret.path)))
      return void response.writeHead(200, SECRET_HEADERS).end(secret.module);
    try {
      const file = fileFor(root, request.url ?? "/");
      const content = await readFile(file);
      const type = TYPES.get(path.extname(file)) ?? "application/octet-stream";
      response
        .writeHead(200, {
          "content-type": type,
          "cache-control": "no-cache",
          "content-security-policy": HEADER_POLICY,
          "x-content-type-options": "nosniff",
        })
        .end(content);
    } catch {
      response.writeHead(404, { "content-type": "text/plain" }).end("Not found\n");
    }
  });
}

function fileFor(root: string, url: string): string {
  const wanted = decodeURIComponent(url.replace(/\?.*/s, "")).replace(/\/$/, "/index.html");
  // Normalised as an absolute path, it cannot climb.
  return path.join(root, path.normalize(`${path.sep}.${path.sep}${wanted}`));
}
