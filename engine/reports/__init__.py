"""Documents for people to keep or print, as Markdown and HTML."""
