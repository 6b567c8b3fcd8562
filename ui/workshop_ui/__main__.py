from workshop_ui.shell.app import main

raise SystemExit(main())
