"""Keeps the index in step with the disk, in the background."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import watchfiles

from sapflow.errors import SapflowError
from sapflow.interpreter import release_memory
from sapflow.languages import language_of
from sapflow.lsp.scheduler import Lane
from sapflow.settings import SETTINGS_FILE
from sapflow.workspace.files import Listing
from sapflow.workspace.workers import usable_cores
from sapflow.workspace.workspace import Progress, Workspace

# After the first pass, less work than this is over before a progress bar could be read.
_MIN_WORK_SHOWN = 50
_MOMENT_SECONDS = 0.4
_RULE_FILES = (".gitignore", SETTINGS_FILE, "pyproject.toml")
_log = logging.getLogger(__name__)


class Activity(NamedTuple):
    state: str
    done: int = 0
    total: int = 0


class Indexer:
    def __init__(
        self,
        current_workspace: Callable[[], Workspace],
        progress: Progress,
        on_scanned: Callable[[], None],
        on_activity: Callable[[], object],
        report: Callable[[str], None],
    ) -> None:
        """`on_activity` and `report` are called from any thread."""
        self._current_workspace, self._progress, self._report = current_workspace, progress, report
        self._on_scanned, self._on_activity = on_scanned, on_activity
        self._activity = Activity("parsing")
        self._is_allowed = asyncio.Event()
        self._is_allowed.set()
        self._reads_everything = False
        self._lane = Lane("index", 1)
        self._is_due = asyncio.Event()
        self._is_first_pass = True
        self._embedding: asyncio.Task[None] | None = None
        self._watcher: asyncio.Task[None] | None = None
        self._watched: list[str] = []
        self.scanned, self.complete = asyncio.Event(), asyncio.Event()

    def refresh(self, *, urgently: bool = True) -> None:
        """An urgent refresh interrupts embedding, which later goes on from the cache."""
        self.complete.clear()
        self._is_due.set()
        if urgently and self._embedding:
            self._embedding.cancel()

    @property
    def activity(self) -> Activity:
        return self._activity if self._is_allowed.is_set() else Activity("paused")

    def _now(self, activity: Activity) -> None:
        self._activity = activity
        self._on_activity()

    def pause(self, is_paused: bool) -> None:
        if is_paused:
            self._is_allowed.clear()
            self.scanned.set()
        else:
            self._is_allowed.set()
        self.refresh()
        if is_paused:
            # Wakes those who wait for it, to be refused.
            self.complete.set()
        self._now(Activity("parsing"))

    def start_over(self) -> None:
        """Reads every file again, whatever its stamp says."""
        self._reads_everything = self._is_first_pass = True
        self.refresh()

    async def ready(self, *, completely: bool) -> None:
        """Waits until the files are parsed, or `completely`: until the disk is checked again and all is embedded."""
        if not completely:
            await self.scanned.wait()
            return
        if self._is_allowed.is_set():
            self.refresh(urgently=False)
            await self.complete.wait()
        if not self._is_allowed.is_set():
            raise SapflowError("indexing is paused, so the index cannot be completed")

    async def has_far_to_go(self, files: int) -> bool:
        """Whether the first scan has more `files` left after a moment, in which it takes thousands from the cache."""
        while not self.scanned.is_set():
            has_begun = self._activity.total > 0
            with suppress(TimeoutError):
                await asyncio.wait_for(self.scanned.wait(), _MOMENT_SECONDS if has_begun else _MOMENT_SECONDS / 10)
            if has_begun:
                return not self.scanned.is_set() and self._activity.total - self._activity.done > files
        return False

    async def run(self) -> None:
        while await self._is_due.wait() and await self._is_allowed.wait():
            self._is_due.clear()
            try:
                await self._pass(self._current_workspace())
            except Exception as error:
                _log.exception("Indexing failed")
                self._report(f"Indexing failed: {error}")
            self._is_first_pass = False
            self.scanned.set()
            if not self._is_due.is_set():
                self.complete.set()
                self._now(Activity("ready"))

    async def _pass(self, workspace: Workspace) -> None:
        before, skipped_before = workspace.disk, workspace.skipped
        await self._lane.run(partial(self._scan, workspace))
        self.scanned.set()
        for path in workspace.skipped.keys() - skipped_before.keys():
            _log.info("Skipped %s: %s", path, workspace.skipped[path])
        if workspace.disk is not before:
            self._on_scanned()
        if sorted(workspace.listing.folders) != self._watched:
            self._watch(sorted(workspace.listing.folders))
        if not self._is_allowed.is_set():
            return
        # One core is left to the editor.
        embed = partial(workspace.embed, max(1, usable_cores() - 1), self._shown)
        self._embedding = asyncio.create_task(self._lane.run(embed))
        await asyncio.wait([self._embedding])
        if not self._embedding.cancelled():
            self._embedding.result()
        if self._activity.total:
            await self._lane.run(release_memory)

    def _scan(self, workspace: Workspace) -> None:
        if self._reads_everything:
            self._reads_everything, workspace.listing = False, Listing()
        workspace.scan(self._shown)
        # Built here, so that no request has to wait for them.
        base = workspace.snapshot().base
        _ = (
            base.terms,
            base.name_terms,
            base.keys(workspace.settings.clones.min_tokens),
            base.twins,
            base.parts,
            base.rows_named,
        )

    @contextmanager
    def _shown(self, title: str, total: int) -> Iterator[Callable[[int], object]]:
        if not (self._is_first_pass or total >= _MIN_WORK_SHOWN):
            yield id
            return
        done = 0
        self._now(Activity(title.lower(), 0, total))
        with self._progress(title, total) as show:

            def advance(amount: int) -> None:
                nonlocal done
                done += amount
                if 100 * done // total > 100 * (done - amount) // total:
                    self._now(Activity(title.lower(), done, total))
                    show(done)

            yield advance

    def _watch(self, folders: list[str]) -> None:
        if self._watcher:
            self._watcher.cancel()
        self._watched = folders
        self._watcher = asyncio.create_task(self._follow(folders)) if folders else None

    async def _follow(self, folders: list[str]) -> None:
        """Each indexed folder is watched by itself, so ignored ones such as node_modules cost nothing."""
        known = set(folders)

        def matters(_: watchfiles.Change, path: str) -> bool:
            return bool(language_of(path)) or path.endswith(_RULE_FILES) or path in known or Path(path).is_dir()

        # A file may change between the scan that found its folder and the start of the watch.
        catch_up = asyncio.get_running_loop().call_later(1, partial(self.refresh, urgently=False))
        try:
            async for changes in watchfiles.awatch(
                *folders, watch_filter=matters, recursive=False, step=100, ignore_permission_denied=True
            ):
                # A folder that is deleted and made again, as by a switch of branch, has lost its watch.
                if any(change == watchfiles.Change.deleted and path in known for change, path in changes):
                    self._watched = []
                self.refresh()
        except FileNotFoundError:
            self._watched = []
            self.refresh()
        except OSError as error:
            self._report(f"Cannot watch the workspace ({error}). Other programs' changes are seen when you next save.")
        finally:
            catch_up.cancel()
