from dy73_client.api.commit_reveal import CommitRevealClient as Witness  # MOVED  # noqa: F401
