"""The rules of Golf and the built-in bots, written to play many holes at once.

Each variable of type `Lanes` holds one number for each hole. In all of those holes the same seat
moves at the same step, so the code reads as if it played one hole, with `where` in place of `if`.
A plain `if` or `int` is about something that all the holes share, such as a rule.

| module | job |
|---|---|
| `state` | the memory that all of this works on, and the codes for cards and moves |
| `cards` | random numbers, dealing, and moving cards |
| `scoring` | what a grid scores, and what ending the hole may cost |
| `pair_prices`, `pattern_prices` | what a card would gain in each slot |
| `pro`, `bots` | the bots' decisions |
| `play`, `batch` | turns and whole playouts, and the functions that Python calls |

The code is compiled in two forms. The *narrow* form is for the usual games, which have two rows
and only pairs in columns; `policies.prices.is_narrow` has its limits. The *pattern* form plays all
other rules. `by_form` picks a function for the form at compile time.

Every bot makes exactly the moves of its Python version in `golfwidget.policies`.
"""
