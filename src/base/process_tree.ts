// Ends a program together with all that it started, even if we ourselves are killed first.
const WINDOWS = Deno.build.os === "windows";

/** Each line lists the running groups. The input closes when we die, however that happens. */
const WATCHDOG = `while read -r line; do groups=$line; done
  for group in $groups; do kill -s KILL -- "-$group"; done`;

/** Prints each process's id, parent and group. Slim images have /proc, and no ps. */
const LIST_PROCESSES = `ps -A -o pid= -o ppid= -o pgid= ||
  cat /proc/[0-9]*/stat | sed 's/ (.*) . / /'`;

const running = new Set<number>();
let watchdog: WritableStreamDefaultWriter<Uint8Array> | undefined;

/** Comes before a program's start: a fork takes long enough for us to be killed meanwhile. */
export function startWatchdog(): void {
  if (WINDOWS || watchdog) return;
  try {
    const child = shell(WATCHDOG, { stdin: "piped", stdout: "null", detached: true }).spawn();
    child.unref();
    watchdog = child.stdin.getWriter();
  } catch {
    // An image without a shell can still run tests.
  }
}

async function tellWatchdog(): Promise<void> {
  const line = new TextEncoder().encode(`${[...running].join(" ")}\n`);
  await watchdog?.write(line).catch(() => watchdog = undefined);
}

/** On POSIX, the program must lead a process group of its own. */
export class ProcessTree {
  #hasEnded = false;

  constructor(private readonly pid: number) {
    if (WINDOWS) return;
    running.add(pid);
    tellWatchdog();
  }

  kill(): void {
    // Its id may belong to another program by now.
    if (this.#hasEnded) return;
    if (!WINDOWS) return groupsUnder(this.pid).forEach(killGroup);
    new Deno.Command("taskkill", { args: ["/pid", String(this.pid), "/T", "/F"] }).outputSync();
  }

  /** Once the program has exited: whatever it left running would disturb the next run. */
  async release(): Promise<void> {
    this.#hasEnded = true;
    if (WINDOWS) return;
    killGroup(this.pid);
    running.delete(this.pid);
    await tellWatchdog();
  }
}

function shell(script: string, options: Deno.CommandOptions): Deno.Command {
  return new Deno.Command("/bin/sh", {
    args: ["-c", script],
    cwd: "/",
    stderr: "null",
    ...options,
  });
}

/** A group, and those that its members' descendants have made, as `timeout` and `setsid` do. */
function groupsUnder(leader: number): number[] {
  const processes = listProcesses();
  const groups = new Set([leader]);
  const members = new Set<number>();
  for (let known = -1; known !== members.size;) {
    known = members.size;
    for (const [pid = 0, parent = 0, group = 0] of processes) {
      if (!groups.has(group) && !members.has(parent)) continue;
      members.add(pid);
      // Only a group that a descendant leads is certain to hold nothing of anyone else's.
      if (group === pid) groups.add(group);
    }
  }
  return [...groups];
}

function listProcesses(): number[][] {
  try {
    const { stdout } = shell(LIST_PROCESSES, { stdin: "null" }).outputSync();
    return new TextDecoder().decode(stdout).trim().split("\n")
      .map((line) => line.trim().split(/\s+/, 3).map(Number));
  } catch {
    return [];
  }
}

function killGroup(group: number): void {
  try {
    Deno.kill(-group, "SIGKILL");
  } catch {
    // The whole group has already ended.
  }
}
