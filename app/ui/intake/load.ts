// The doors for files. The code behind them is no part of the first screen.
import { once } from "../../collections/once.ts";
import { useStore } from "../store/store.ts";

type Intake = typeof import("./take-files.ts");

export const preloadIntake = once((): Promise<Intake> => import("./take-files.ts"));

function door(take: (intake: Intake, files: File[]) => Promise<void>): (files: File[]) => Promise<void> {
  return (files) => useStore.getState().takeInput(async () => take(await preloadIntake(), files));
}

export const loadChart = door((intake, files) => intake.takeChart(files));
export const loadPrevious = door((intake, files) => intake.takeOther("previous", files));
export const loadBuiltFrom = door((intake, files) => intake.takeOther("builtFrom", files));
export const loadValues = door((intake, files) => intake.takeTexts("valuesFiles", files));
export const loadCluster = door((intake, files) => intake.takeTexts("cluster", files));
export const loadDropped = door((intake, files) => intake.takeDropped(files));
export const loadPasted = (text: string): Promise<void> => loadDropped([new File([text], "pasted.yaml")]);
