"""An unexpected error is shown and logged, and the work survives it."""

import sys
import traceback
from contextlib import suppress
from datetime import datetime
from types import TracebackType

from workshop import __version__
from workshop.base.errors import UserError
from workshop.files.disk import data_folder
from workshop_ui.shell.window import Window

_LOG_BYTES = 1_000_000


def report_crashes(window: Window) -> None:
    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, UserError):
            window.notify(str(error))
            return
        path = data_folder() / "errors.log"
        text = f"{datetime.now():%Y-%m-%d %H:%M:%S} version {__version__}\n{''.join(traceback.format_exception(error))}"
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            full = path.exists() and path.stat().st_size > _LOG_BYTES
            with path.open("w" if full else "a", encoding="utf-8", errors="backslashreplace") as log:
                print(text, file=log)
        # A notice and no dialog, since an error in painting would come again behind every dialog.
        window.notify(f"Something went wrong ({kind.__name__}: {error}). Your work is still here. Details: {path}")
        window.document.autosave.flush()

    sys.excepthook = report
