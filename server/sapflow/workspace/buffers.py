"""One revision of an open document."""

import threading

from sapflow.errors import SourceError
from sapflow.languages import Language
from sapflow.syntax.source import Source
from sapflow.syntax.text import Text
from sapflow.workspace.recording import NOTHING_TO_REUSE, Reusable, record_revision
from sapflow.workspace.records import FileRecord


class Buffer:
    """Made at once for every edit, and parsed only when something needs it, from the latest parsed revision."""

    def __init__(self, language: Language, text: Text, earlier: "Buffer | None" = None) -> None:
        self.language, self.text = language, text
        self._latest: Source | None = earlier._latest if earlier else None
        self._refusal = ""
        self._record: FileRecord | None = None
        self._reusable: Reusable = earlier._reusable if earlier else NOTHING_TO_REUSE
        self._recording = threading.Lock()
        self._lock = threading.Lock()

    def source(self) -> Source:
        with self._lock:
            if self._refusal:
                raise SourceError(self._refusal)
            if self._latest is None or self._latest.text is not self.text:
                try:
                    self._latest = Source(self.language, self.text, self._latest, will_change=True)
                except SourceError as error:
                    # Finding that out again could take seconds.
                    self._refusal = str(error)
                    raise
            return self._latest

    def record(self) -> FileRecord:
        """Empty for a buffer past the limits."""
        with self._recording:
            if self._record is None:
                try:
                    self._record, self._reusable = record_revision(self.source(), self._reusable)
                except SourceError:
                    self._record = FileRecord(self.language.name, False, ())
            return self._record
