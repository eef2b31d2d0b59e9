// How a search hears that it should stop. It never yields, so it could not receive a message.
//
// Shared memory does that in Node, but a page has none unless it is cross-origin isolated. There the
// flag is a blob's URL, which the worker can keep loading until the page revokes it.

export type Flag = Int32Array | string;

export function newFlag(): Flag {
  const isShared = typeof SharedArrayBuffer === "function";
  return isShared ? new Int32Array(new SharedArrayBuffer(4)) : URL.createObjectURL(new Blob());
}

/** This also frees it. */
export function raise(flag: Flag): void {
  if (typeof flag === "string") URL.revokeObjectURL(flag);
  else Atomics.store(flag, 0, 1);
}

export function isRaised(flag: Flag): boolean {
  if (typeof flag !== "string") return Atomics.load(flag, 0) === 1;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", flag, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/** Where blobs may not be loaded every flag would seem raised, and searches would end too soon. */
export function checkFlags(): void {
  const flag = newFlag();
  const isBlocked = isRaised(flag);
  raise(flag);
  if (isBlocked) {
    throw new Error(
      "signal and onProgress need blob: in the Content-Security-Policy's connect-src",
    );
  }
}
