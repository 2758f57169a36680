import sys

from dy73_server.cli import main

sys.exit(main())
