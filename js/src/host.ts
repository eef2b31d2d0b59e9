// What the host provides, other than workers: its modules, its files and its memory.

export const isNode = typeof process === "object" && process.versions?.node !== undefined;

/** One of Node's modules. The comments keep bundlers from looking for it. */
export function builtin<Module>(name: string): Promise<Module> {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ name);
}

/** What wasm-bindgen's `init` takes. Node cannot fetch a file. */
export async function source(url: URL): Promise<{ module_or_path: URL | BufferSource }> {
  if (!isNode) return { module_or_path: url };
  const { readFile } = await builtin<typeof import("node:fs/promises")>("node:fs/promises");
  return { module_or_path: await readFile(url) };
}

let mostAllowed = 0;

/** Whether a memory may have so many pages. One made for the trial is garbage, unlike a grown one. */
export function allows(pages: number): boolean {
  try {
    if (pages > mostAllowed) new WebAssembly.Memory({ initial: pages });
  } catch {
    return false;
  }
  mostAllowed = Math.max(mostAllowed, pages);
  return true;
}
