import { TriangleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { messageOf } from "../../worker/failure.ts";
import { Button } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";

interface Props {
  /** When it changes, the children get another try. */
  resetKey: unknown;
  children: ReactNode;
}

interface State {
  failure?: string;
  resetKey?: unknown;
}

/** Keeps a part that fails to load or draw from taking the page with it. */
export class Boundary extends Component<Props, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { failure: messageOf(error) };
  }

  static getDerivedStateFromProps({ resetKey }: Props, state: State): State | null {
    return resetKey === state.resetKey ? null : { resetKey, failure: undefined };
  }

  override render(): ReactNode {
    if (this.state.failure === undefined) return this.props.children;
    const reload = <Button onClick={() => location.reload()}>Reload</Button>;
    return (
      <div role="alert">
        <EmptyState icon={TriangleAlert} title="This part of the page failed" action={reload}>
          {this.state.failure}
        </EmptyState>
      </div>
    );
  }
}
