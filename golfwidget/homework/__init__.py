"""The `golfwidget homework` and `golfwidget mark` commands.

The `key` deals `questions` to the students of a `roster`, and each gets one of the `notebooks`.
When those come back, `marking` scores them, and `reports` writes that up.
"""
