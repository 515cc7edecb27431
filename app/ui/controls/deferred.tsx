import { type ComponentType, type ReactNode, useEffect, useState } from "react";

type Deferred<Props> = ComponentType<Props> & { preload(): Promise<unknown> };

/**
 * A component whose code loads on first use, or on `preload()`. React's own `lazy` suspends even when
 * the code is there, and Suspense then holds the content back for 300 ms.
 */
export function deferred<Props extends object>(load: () => Promise<ComponentType<Props>>): Deferred<Props> {
  let loaded: ComponentType<Props> | undefined;
  const preload = async (): Promise<ComponentType<Props>> => (loaded = await load());

  function Loader(props: Props): ReactNode {
    const [{ Loaded, error }, setState] = useState<{ Loaded?: ComponentType<Props>; error?: unknown }>({
      Loaded: loaded,
    });
    useEffect(() => {
      if (Loaded) return;
      preload().then(
        (component) => setState({ Loaded: component }),
        (failure: unknown) => setState({ error: failure }),
      );
    }, [Loaded]);
    if (error) throw error;
    return Loaded && <Loaded {...props} />;
  }

  return Object.assign(Loader, { preload });
}
