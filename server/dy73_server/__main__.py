from dy73_server.cli import main

raise SystemExit(main())
