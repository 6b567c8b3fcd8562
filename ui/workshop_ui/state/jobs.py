"""Long work in short steps between the window's events. A busy thread would slow every repaint."""

from collections.abc import Generator
from time import perf_counter
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from workshop.base.errors import UserError

Job = Generator[float, None, Any]
"""It yields its progress, from 0 to 1, every few milliseconds, and returns its result."""

_SLICE_SECONDS = 0.012


class JobRunner(QObject):
    """Runs one job at a time. A new job drops the old one, whose answer then never comes."""

    progressed = Signal(float)
    finished = Signal(object)
    failed = Signal(str)
    """With the text of a UserError."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._job: Job | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._work)

    @property
    def running(self) -> bool:
        return self._job is not None

    def start(self, job: Job) -> None:
        """Nothing is run, and no signal is sent, before the event loop's next turn."""
        self._job = job
        # Not 0, which on some platforms keeps painting and input waiting.
        self._timer.start(1)

    def cancel(self) -> None:
        self._timer.stop()
        self._job = None

    def _work(self) -> None:
        if (job := self._job) is None:
            return
        deadline = perf_counter() + _SLICE_SECONDS
        try:
            progress = next(job)
            while perf_counter() < deadline:
                progress = next(job)
        except StopIteration as stop:
            self.cancel()
            self.finished.emit(stop.value)
        except UserError as error:
            self.cancel()
            self.failed.emit(str(error))
        except BaseException:
            self.cancel()
            raise
        else:
            self.progressed.emit(progress)
