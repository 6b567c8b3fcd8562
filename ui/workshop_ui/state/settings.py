"""What the window remembers between runs."""

from PySide6.QtCore import QByteArray, QSettings

from workshop.files.disk import data_folder


def settings() -> QSettings:
    return QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)


def remembered(key: str) -> QByteArray:
    value = settings().value(key)
    return value if isinstance(value, QByteArray) else QByteArray()
