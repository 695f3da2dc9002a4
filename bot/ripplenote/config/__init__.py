"""Settings: flags, then the environment, then the repository's file, then defaults."""
