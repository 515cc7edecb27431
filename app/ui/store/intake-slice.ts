import { Cancelled } from "../../worker/client.ts";
import { messageOf } from "../../worker/failure.ts";
import type { ReportSlice } from "./report-slice.ts";
import type { Slice } from "./slice.ts";

/** The input holds several charts or stacks, and the user is asked which. */
export interface Question {
  title: string;
  text: string;
  choices: string[];
  answer(index: number | undefined): void;
}

export interface IntakeSlice {
  /** How many inputs are being read. The verdict is busy meanwhile. */
  reading: number;
  question?: Question;
  /** Runs `read`; what it throws becomes the alert, and the report on screen stays. */
  takeInput(read: () => Promise<void>): Promise<void>;
}

export const intakeSlice: Slice<IntakeSlice, ReportSlice> = (set) => ({
  reading: 0,

  async takeInput(read) {
    set(({ reading }) => ({ reading: reading + 1, alert: undefined, notice: undefined, offer: undefined }));
    try {
      await read();
    } catch (error) {
      if (!(error instanceof Cancelled)) set({ alert: messageOf(error) });
    } finally {
      set(({ reading }) => ({ reading: reading - 1 }));
    }
  },
});
