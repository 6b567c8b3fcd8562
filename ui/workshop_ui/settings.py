"""What the window remembers between runs."""

from PySide6.QtCore import QSettings

from workshop.files.disk import data_folder


def settings() -> QSettings:
    return QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)
