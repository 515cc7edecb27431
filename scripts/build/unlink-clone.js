// On `npm install --global GIT_URL`, npm builds in a temporary clone, links that clone into the global folder by
// mistake, and then deletes it. Putting an empty folder back lets npm unpack the built package there.
// It is JavaScript because it runs before any tool is installed.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import path from "node:path";

const {
  _PACOTE_NO_PREPARE_: buildingClone,
  npm_config_global_prefix: prefix,
  npm_package_name: name,
} = process.env;

if (buildingClone && prefix && name) {
  const installed = path.join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", name);
  const isLink = lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink();
  if (isLink && existsSync(installed) && realpathSync(installed) === realpathSync(".")) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}
