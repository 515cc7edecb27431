import { once } from "node:events";
import { readFileSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { siteServer } from "./site-server.ts";
import { folderWith } from "./testing/run.ts";

it("serves the site's files under the documented policy, and none beside it", async () => {
  const root = folderWith({ "site/index.html": "page", "site/assets/a.js": "", "private.txt": "" });
  const server = siteServer(`${root}/site`).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const get = (path) => fetch(`http://127.0.0.1:${server.address().port}${path}`);

  expect(await (await get("/?a")).text()).toBe("page");
  expect((await get("/assets/a.js")).headers.get("content-type")).toContain("text/javascript");
  const policy = (await get("/assets/a.js")).headers.get("content-security-policy");
  expect(policy).toContain("default-src 'none'");
  expect(readFileSync("docs/sharing.md", "utf8")).toContain(`Content-Security-Policy: ${policy}\n`);
  for (const path of ["/..%2fprivate.txt", "/assets", "/%"]) expect((await get(path)).status).toBe(404);
});

it("gives a secret module only at its exact path, and to no other site's page", async () => {
  const secret = { path: "/opened/ab12.js", module: "export default 1;" };
  const server = siteServer(folderWith({}), secret).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const get = (path) => fetch(`http://127.0.0.1:${server.address().port}${path}`);

  const response = await get(secret.path);
  expect(await response.text()).toBe(secret.module);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
  });
  for (const path of ["/opened/", "/opened/ab1.js"]) expect((await get(path)).status).toBe(404);
});
