import { useEffect, useState } from "react";
import { askAbout, Cancelled } from "../../worker/client.ts";
import { messageOf } from "../../worker/failure.ts";
import type { Service } from "../../worker/service.ts";
import { useStore } from "../store/store.ts";

type Question = "describe" | "readFile" | "readRepositoryFile" | "filesByPart";
type Answer<Name extends Question> = Awaited<ReturnType<Service[Name]>>;

/** Asks the worker about an object or a file of the live report. The old answer stays until the new one comes. */
export function useAnswer<Name extends Question>(
  question: Name,
  subject: string | undefined,
): { value: Answer<Name> } | undefined {
  const job = useStore((state) => state.job);
  const part = useStore((state) => state.part);
  const [answer, setAnswer] = useState<{ subject: string; value: Answer<Name> }>();

  useEffect(() => {
    if (!job || subject === undefined) return undefined;
    let wanted = true;
    askAbout<unknown>(job, (service, sent) => service[question](sent, subject, part)).then(
      (value) => wanted && setAnswer({ subject, value: value as Answer<Name> }),
      (error: unknown) =>
        wanted && !(error instanceof Cancelled) && useStore.setState({ alert: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [job, question, subject, part]);

  return job && answer?.subject === subject ? answer : undefined;
}
