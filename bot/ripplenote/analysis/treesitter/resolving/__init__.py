"""From the facts of many files to what each name refers to."""
