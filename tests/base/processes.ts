// Waits for other processes without a clock, so that a busy machine fails no test.
import { assert } from "@std/assert";

export async function until(isSo: () => boolean): Promise<void> {
  for (let tries = 0; !isSo(); tries++) {
    assert(tries < 2400, `still waiting for ${isSo}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

/** In a container, nobody may be there to collect a dead process. */
export function assertGone(pids: number[]): Promise<void> {
  const args = ["-o", "stat=", "-p", pids.join(",")];
  const states = () =>
    new TextDecoder().decode(new Deno.Command("ps", { args }).outputSync().stdout);
  return until(() => /^(\s*Z\S*)*\s*$/.test(states()));
}
