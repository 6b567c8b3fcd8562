"""Copying suits, and pasting them into a campaign."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from workshop.base.errors import at_place, quoted
from workshop.base.numbers import counted
from workshop.files.campaign import sharing
from workshop_ui.shell.exporting.formats import as_campaign
from workshop_ui.shell.exporting.targets import to_clipboard
from workshop_ui.state.session import Session
from workshop_ui.widgets import dialogs

_KEEP, _TAKE = "Keep mine", "Use theirs"


def copy(session: Session, parent: QWidget) -> None:
    to_clipboard(session, parent, as_campaign(session, parent))


def copy_for_player(session: Session, parent: QWidget) -> None:
    to_clipboard(session, parent, as_campaign(session, parent, for_player=True))


def paste(session: Session, parent: QWidget) -> None:
    campaign, catalog = session.campaign, session.catalog.items
    with at_place("The clipboard"):
        parcel = sharing.read_parcel(QGuiApplication.clipboard().text(), catalog)
    if differences := sharing.house_differences(campaign, parcel):
        opening = "This was copied from a campaign with other house rules."
        closing = "House rules apply to every suit of a campaign."
        if not (answer := dialogs.ask(parent, "\n".join((opening, "", *differences, "", closing)), _KEEP, _TAKE)):
            return
        campaign = sharing.with_house_rules_of(campaign, parcel) if answer == _TAKE else campaign
    pasted = sharing.paste(campaign, parcel, catalog)
    what = pasted.names[0] if len(pasted.names) == 1 else counted(len(pasted.names), "suit")
    session.edit(f"paste {what}", pasted.campaign, choose=pasted.names[0])
    other_rules = f" It was copied under the {parcel.system.name} rules." if parcel.rules != campaign.rules else ""
    session.say(f"Pasted {what}.{other_rules}")
    if pasted.renamed:
        renamed = ", ".join(f"{quoted(old)} came in as {quoted(new)}" for old, new in pasted.renamed.items())
        session.notify(f"To keep your own figures as they are, {renamed}.")
