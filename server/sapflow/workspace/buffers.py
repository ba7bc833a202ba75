"""One revision of an open document."""

import threading

from sapflow.errors import SourceError
from sapflow.languages import Language
from sapflow.syntax.source import Source
from sapflow.syntax.text import Text
from sapflow.workspace.records import FileRecord, record_source


class Buffer:
    """Made at once for every edit, and parsed only when something needs it, from the latest parsed revision."""

    def __init__(self, language: Language, text: Text, earlier: "Buffer | None" = None) -> None:
        self.language, self.text = language, text
        self._latest: Source | None = earlier._latest if earlier else None
        self._record: FileRecord | None = None
        self._lock = threading.Lock()

    def source(self) -> Source:
        with self._lock:
            if self._latest is None or self._latest.text is not self.text:
                self._latest = Source(self.language, self.text, self._latest)
            return self._latest

    def record(self) -> FileRecord:
        """Empty for a buffer past the limits."""
        if self._record is None:
            try:
                self._record = record_source(self.source())
            except SourceError:
                self._record = FileRecord(self.language.name, False, ())
        return self._record
