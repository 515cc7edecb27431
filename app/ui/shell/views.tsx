import { Tabs } from "radix-ui";
import { type ComponentType, type ReactNode, useState } from "react";
import { hasGaps } from "../../report/stack-wording.ts";
import type { Report } from "../../report/types.ts";
import { ClusterView } from "../cluster/cluster-view.tsx";
import { deferred } from "../controls/deferred.tsx";
import { Spinner } from "../controls/spinner.tsx";
import OrderView from "../order/order-view.tsx";
import { VIEWS, type View } from "../store/focus-slice.ts";
import { useStore } from "../store/store.ts";
import { Boundary } from "./boundary.tsx";

type TabSet = Partial<Record<View, { label: string; Content: ComponentType }>>;

const CHART_TABS: TabSet = {
  order: { label: "Order", Content: OrderView },
  crds: { label: "CRDs", Content: deferred(async () => (await import("../ledger/ledger-view.tsx")).default) },
  charts: {
    label: "Charts",
    Content: deferred(async () => (await import("../charts/charts-view.tsx")).default),
  },
  switches: {
    label: "Switches",
    Content: deferred(async () => (await import("../switches/switches-view.tsx")).default),
  },
  values: {
    label: "Values",
    Content: deferred(async () => (await import("../values/values-view.tsx")).ValuesView),
  },
  compare: {
    label: "Compare",
    Content: deferred(async () => (await import("../compare/compare-view.tsx")).default),
  },
  cluster: { label: "Cluster", Content: ClusterView },
};

const STACK_TABS: TabSet = {
  order: {
    label: "Order",
    Content: deferred(async () => (await import("../stack/stack-view.tsx")).StackView),
  },
  charts: {
    label: "Not checked",
    Content: deferred(async () => (await import("../stack/gaps-view.tsx")).GapsView),
  },
  values: {
    label: "Files",
    Content: deferred(async () => (await import("../stack/files-view.tsx")).FilesView),
  },
  cluster: CHART_TABS.cluster,
};

export function Views({ report }: { report: Report }): ReactNode {
  const set = report.stack ? STACK_TABS : CHART_TABS;
  const tabs = VIEWS.flatMap((name) => (set[name] ? [{ name, ...set[name] }] : []));
  const view = useStore((state) => (set[state.view] ? state.view : "order"));
  const showView = useStore((state) => state.showView);
  const sweeping = useStore((state) => state.sweep.status === "running");
  // Once seen, the graph stays mounted, to keep its place and its open groups.
  const [graphSeen, setGraphSeen] = useState(false);
  if (view === "order" && !graphSeen) setGraphSeen(true);
  const counts: Partial<Record<View, number>> = {
    crds: report.ledger.length,
    charts: (report.stack?.parts.filter(hasGaps) ?? report.charts).length,
  };

  return (
    <Tabs.Root className="views" value={view} onValueChange={(name) => showView(name as View)}>
      <Tabs.List className="tabs" aria-label="Views">
        {tabs.map(({ name, label }) => (
          <Tabs.Trigger key={name} value={name}>
            {label}
            {name in counts && !(report.stack && counts[name] === 0) && (
              <span className="tab-count" aria-hidden>
                {counts[name]}
              </span>
            )}
            {name === "switches" && sweeping && <Spinner size={12} />}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {tabs
        .filter(({ name }) => name === view || (name === "order" && graphSeen))
        .map(({ name, label, Content }) => {
          return (
            <Tabs.Content
              key={name}
              value={name}
              className="view"
              forceMount
              inert={name !== view}
              aria-hidden={name !== view}
              aria-label={`${label} view`}
              aria-labelledby={undefined}
            >
              <Boundary resetKey={report}>
                <Content />
              </Boundary>
            </Tabs.Content>
          );
        })}
    </Tabs.Root>
  );
}
