"""The frozen `armor-workshop`."""

import sys
from pathlib import Path

if len(sys.argv) == 3 and sys.argv[1] == "--self-check":
    from self_check import check

    raise SystemExit(check(Path(sys.argv[2])))

from workshop_ui.shell.app import main

raise SystemExit(main())
