"""Works out what expressions can hold, and so what each call can run."""
