"""Runs each attempt in a copy of this process, and leaves nothing of it for the next one."""

from __future__ import annotations

import os
import random
import select
import shutil
import signal
import stat
import threading
from contextlib import suppress
from typing import Iterator

import redgreen_site as layout


def files_in(folder: str) -> Iterator[tuple[str, object]]:
    for entry in os.scandir(folder):
        if entry.name == ".git":
            continue
        facts = entry.stat(follow_symlinks=False)
        if stat.S_ISDIR(facts.st_mode):
            yield entry.path, facts.st_mode
            yield from files_in(entry.path)
        else:
            yield entry.path, (facts.st_mode, facts.st_size, facts.st_mtime_ns)


def open_files() -> dict[int, int]:
    """The mode of each file descriptor."""
    modes = {}
    for name in os.listdir("/dev/fd"):
        with suppress(OSError):
            modes[int(name)] = os.fstat(int(name)).st_mode
    return modes


def can_fork(inherited: dict[int, int]) -> bool:
    """A copy would lack other threads, and would share a connection with all later copies."""
    opened = (mode for number, mode in open_files().items() if number not in inherited)
    return threading.active_count() == 1 and not any(map(stat.S_ISSOCK, opened))


class Forks:
    def __init__(self) -> None:
        self.files = self.scan()
        regular = (number for number, mode in open_files().items() if stat.S_ISREG(mode))
        self.offsets = {number: os.lseek(number, 0, os.SEEK_CUR) for number in regular}
        self.watchdog = start_watchdog()

    def scan(self) -> dict[str, object]:
        return {**dict(files_in(layout.WORKSPACE)), **dict(files_in(os.environ["TMPDIR"]))}

    def fork(self, seconds: float) -> dict[str, object] | None:
        """Gives None in the copy. Here, it waits for that and says how it ended."""
        for number, offset in self.offsets.items():
            os.lseek(number, offset, os.SEEK_SET)
        ended, alive = os.pipe()
        chance = random.getstate()
        child = os.fork()
        if child == 0:
            os.setpgid(0, 0)
            os.write(self.watchdog, b"%d\n" % os.getpid())
            os.close(self.watchdog)
            # A fork seeds it anew, and the tests may have seeded it on import.
            random.setstate(chance)
            self.alive = alive
            return None
        os.close(alive)
        is_over = bool(select.select([ended], [], [], seconds)[0])
        os.close(ended)
        kill_group(child)
        os.kill(child, signal.SIGKILL)
        status = os.waitpid(child, 0)[1]
        os.write(self.watchdog, b"0\n")
        by_signal = is_over and os.WIFSIGNALED(status)
        return {
            "timedOut": not is_over,
            "code": os.WEXITSTATUS(status),
            "signal": signal.Signals(os.WTERMSIG(status)).name if by_signal else None,
        }

    def leave(self) -> None:
        """Ends the copy, without the exit handlers that the original still needs."""
        os.write(self.alive, b".")
        os._exit(0)

    def tidy(self) -> bool:
        """Removes new files. Says whether all is then as it was."""
        try:
            now = self.scan()
            for path in now.keys() - self.files.keys():
                if os.path.isdir(path) and not os.path.islink(path):
                    shutil.rmtree(path)
                elif os.path.lexists(path):
                    os.remove(path)
        except OSError:
            return False
        return self.files.items() <= now.items()


def kill_group(leader: int) -> None:
    with suppress(OSError):
        os.killpg(leader, signal.SIGKILL)


def start_watchdog() -> int:
    """A copy leads its own process group, so it would outlive us if we were killed."""
    news, writer = os.pipe()
    if os.fork() == 0:
        os.setsid()
        os.dup2(news, 0)
        os.closerange(1, max(open_files()) + 1)
        leader = 0
        with open(0, "rb") as lines:
            for line in lines:
                leader = int(line)
        if leader:
            kill_group(leader)
        os._exit(0)
    os.close(news)
    return writer
