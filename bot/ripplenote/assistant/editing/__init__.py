"""Works out changes to files as values, then applies them all or not at all."""
