import { Eraser } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../controls/button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { forgetEverything } from "../effects/keep.ts";

export function ForgetButton(): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button variant="quiet" icon={Eraser} aria-label="Forget everything" onClick={() => setAsking(true)} />
      {asking && (
        <Dialog title="Forget everything?" onClose={() => setAsking(false)}>
          <p>
            This browser keeps your workspaces: charts, values, cluster files, decisions and notes. This
            removes them all. To remove one, use the list on the start page.
          </p>
          <div className="row">
            <Button variant="primary" onClick={forgetEverything}>
              Forget it all
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
