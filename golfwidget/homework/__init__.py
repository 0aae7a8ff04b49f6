"""The `golfwidget homework` and `golfwidget mark` commands.

`assigning` deals `questions` to the students of a `roster`, and saves them in the `key`.
`hand_ins` reads the notebooks that come back, `marking` scores them, and `reports` writes that up.
"""
