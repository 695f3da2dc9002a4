"""Where the outside world enters Python code: routes, commands and tasks."""
