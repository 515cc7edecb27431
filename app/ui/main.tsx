import { createRoot } from "react-dom/client";
import "./theme/base.css";
import "./controls/controls.css";
import { start } from "./effects/start.ts";
import { App } from "./shell/app.tsx";
import { preloadWorkspace } from "./shell/preload.ts";
import { keepForOffline } from "./share/offline.ts";
import { applyStoredTheme } from "./theme/theme-button.tsx";

applyStoredTheme();
const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
void start().then(preloadWorkspace).then(keepForOffline);
