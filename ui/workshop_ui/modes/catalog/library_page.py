"""The base of the pages that edit catalog entries."""

from workshop_ui.modes.catalog.library import Library
from workshop_ui.widgets.view import View


class LibraryPage(View):
    @property
    def _library(self) -> Library:
        return Library(self.session.catalog, self.session.campaign)

    def _commit(self, text: str, library: Library) -> None:
        """Makes one undo step of the changes to the campaign and to the user's catalog."""
        self.session.edit(text, library.campaign, own_catalog=library.files.own)
