// The script's end of tests/support/node.py: one line of JSON in, one out.
import { createInterface } from "node:readline";

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

export async function read() {
  const { done, value } = await lines.next();
  if (done) process.exit();
  return JSON.parse(value);
}

export function answer(value) {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

/** Answers each `[name, ...arguments]` with what the function of that name returns. */
export async function serve(functions) {
  for (;;) {
    const [name, ...values] = await read();
    answer(await functions[name](...values));
  }
}
