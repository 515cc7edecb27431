import { once } from "node:events";
import { expect, it, onTestFinished } from "vitest";
import { siteServer } from "./site-server.ts";
import { folderWith } from "./testing/run.ts";

it("serves the site's files, and none beside it", async () => {
  const root = folderWith({ "site/index.html": "page", "site/assets/a.js": "", "private.txt": "" });
  const server = siteServer(`${root}/site`).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const get = (path) => fetch(`http://127.0.0.1:${server.address().port}${path}`);

  expect(await (await get("/?a")).text()).toBe("page");
  expect((await get("/assets/a.js")).headers.get("content-type")).toContain("text/javascript");
  for (const path of ["/..%2fprivate.txt", "/assets", "/%"]) expect((await get(path)).status).toBe(404);
});
