import sys

from dy73_client.cli import main

sys.exit(main())
