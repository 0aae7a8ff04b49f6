"""How the built-in bots choose, in plain Python, and what a batch bot is given. Start at `basic`.

The kernel has a compiled copy of each of these bots, which must make the very same moves. That is
why they all compute in whole numbers. `golfwidget.bots` gives them their public names.
"""
