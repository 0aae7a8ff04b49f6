"""The rules of Golf and the built-in bots, written to play many holes at once.

Each variable of type `Lanes` holds one number for each hole. In all of those holes the same seat
moves at the same step, so the code reads as if it played one hole, with `where` in place of `if`.
A plain `if` or `int` is about something that all the holes share, such as a rule.

| module | job |
|---|---|
| `state` | the memory that all of this works on, and the codes for cards and moves |
| `cards` | random numbers, dealing, and moving cards |
| `scoring` | what a grid scores, and what ending the hole may cost |
| `prices`, `pattern_prices` | what a card would gain in each slot |
| `pro`, `bots` | the bots' decisions |
| `play`, `batch` | turns and whole playouts, and the functions that Python calls |

The code is compiled in three forms. The *narrow* form plays two rows without wild cards, and keeps
prices in 16 bits. The *wide* form plays any other game whose score is a sum of columns. The
*pattern* form plays the rest, such as games with matching rows, sets or values by suit. `by_size`
and `by_form` pick a function for the form at compile time.

Every bot makes exactly the moves of its Python version in `golfwidget.policies`.
"""
