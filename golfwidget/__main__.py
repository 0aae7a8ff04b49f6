"""`python -m golfwidget` is the `golfwidget` command."""

from golfwidget.cli import main

if __name__ == "__main__":
    main()
