import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import type { Report } from "../../report/types.ts";
import { OrderOf } from "../order/order-view.tsx";
import { VerdictBar } from "../verdict/verdict-bar.tsx";
import { SidePanel } from "./side-panel.tsx";
import { Toolbar } from "./toolbar.tsx";
import { Views } from "./views.tsx";

/** Draws a report and takes it away within one task, so nobody sees it. The first drawing takes twice as long as any other. */
export function rehearse(report: Report): void {
  const stage = Object.assign(document.createElement("div"), { className: "workspace", inert: true });
  document.body.append(stage);
  const root = createRoot(stage);
  flushSync(() =>
    root.render(
      <>
        <Toolbar report={report} />
        <VerdictBar report={report} />
        <SidePanel report={report} />
        <div hidden>
          <Views report={report} />
        </div>
        <div className="view" style={{ height: 600, flex: "none" }}>
          <OrderOf report={report} />
        </div>
      </>,
    ),
  );
  // Laying the cards out loads their fonts.
  stage.getBoundingClientRect();
  root.unmount();
  stage.remove();
}
