/** Like `Promise.all`, but it fails only once all have ended, so that none outlives its workspace. */
export async function allFinished<Value>(promises: Promise<Value>[]): Promise<Value[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}
