from workshop_ui.app import main

raise SystemExit(main())
