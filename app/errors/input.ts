/** Input that cannot be read. The message is one line that names the cause; the command exits with 2. */
export class InputError extends Error {
  override name = "InputError";
}

/** Input, or the work that it asks for, is past a stated limit. */
export class LimitError extends InputError {
  override name = "LimitError";
}
