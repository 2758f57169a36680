from dy73.commit_reveal import CommittedSecret as Pledge  # MOVED  # noqa: F401
from dy73.commit_reveal import caveats as caveats  # MOVED
from dy73.commit_reveal import check_secrets as broken_pledge  # MOVED  # noqa: F401
from dy73.commit_reveal import commitment_to as commitment_to  # MOVED
from dy73.commit_reveal import mixed_seed as mixed_seed  # MOVED
from dy73.commit_reveal import new_secret as new_secret  # MOVED
from dy73.commit_reveal import without_secrets as hidden  # MOVED  # noqa: F401
