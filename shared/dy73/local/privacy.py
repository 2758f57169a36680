from dy73.local.home import SERVER_CONTENTS as SERVER_CONTENTS  # MOVED
from dy73.local.home import keep_private as keep_private  # MOVED
