"""Taking suits out of the window, to a file or the clipboard, and pasting them back in."""
