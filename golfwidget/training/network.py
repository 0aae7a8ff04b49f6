"""The neural network, and how it learns. This is compiled code.

Its inputs are sparse: each picks one row of the weights, with an amount. Their sum goes through two
ReLU layers to one output for each mode of move. The output corrects the plain difference between
the players' expected scores, in units of `evaluator.point_unit` points. All the weights are rows of
one matrix.
"""

from typing import Final

import numpy as np
import numpy.typing as npt

from golfwidget.kernel.simd.jit import entry_point, inlined
from golfwidget.training.floats import (
    WIDTH,
    Floats,
    Matrix,
    dots,
    read,
    sqrt,
    total,
    where_positive,
    write,
)

# What a move leads to: more play, a draw, or the end of the hole. Each has an output of its own.
MODES: Final = 6
PLAYS_ON, DRAWS, ENDS, PLAYED_LAST, DRAWS_LAST, OPENS = range(MODES)

# The columns of the notes on one training example: what exploring gave up, the plain difference in
# expected scores, the mode, and the number of inputs.
NOTES: Final = 4
REGRET, PLAIN, MODE, N_INPUTS = range(NOTES)

UNITS: Final = 24
"""The size of the second layer."""

BIAS: Final = 0
SECOND: Final = 1
OUTPUTS: Final = SECOND + UNITS  # by mode, the weights on the second layer
SHORTCUTS: Final = OUTPUTS + MODES  # by mode, the weights straight from the first
FIRST_INPUT: Final = SHORTCUTS + MODES

MINIBATCH: Final = 256
_SQUARES_DECAY: Final = 0.002
_EPSILON: Final = 1e-6

_second_layer: Final = dots(UNITS)


@inlined
def forward(weights: Matrix, sums: Floats, mode: int) -> tuple[float, Floats]:
    """Return the output and the second layer, given the sum of the inputs' rows."""
    first = where_positive(sums, sums)
    second = _second_layer(weights, SECOND, first)
    second = where_positive(second, second)
    terms = first * read(weights, SHORTCUTS + mode) + second * read(weights, OUTPUTS + mode)
    return total(terms), second


@entry_point
def learn(
    weights: Matrix,
    squares: Matrix,
    steps: npt.NDArray[np.int64],
    rows: npt.NDArray[np.int16],
    amounts: Matrix,
    notes: npt.NDArray[np.float64],
    order: npt.NDArray[np.int64],
    results: npt.NDArray[np.float64],
    rate: float,
    trace_decay: float,
) -> None:
    """Learn by TD(λ) towards the same player's next decision, with RMSProp on the rows in use.

    `order` goes back through one player's decisions in a hole, then through another's. `results`
    has the net points at each player's last decision, and NaN at the others. `squares` has each
    weight's mean squared gradient, and `steps` how often each row has moved.
    """
    gradients = np.zeros_like(weights)
    used = np.zeros(len(weights), np.bool_)
    second = np.empty((1, WIDTH), np.float32)
    target = 0.0
    for at in range(len(order)):
        example = order[at]
        target = target if np.isnan(results[at]) else results[at]
        mode, n_inputs = int(notes[example, MODE]), int(notes[example, N_INPUTS])
        sums = read(weights, BIAS)
        for index in range(n_inputs):
            sums += read(weights, rows[example, index]) * amounts[example, index]
        output, layer = forward(weights, sums, mode)
        write(second, 0, layer)
        error = output + notes[example, PLAIN] - target
        gradient = _backpropagate(weights, gradients, second, sums, mode, error)
        for index in range(n_inputs):
            _add(gradients, rows[example, index], gradient * amounts[example, index])
            used[rows[example, index]] = True
        # Exploring is not held against the moves before it.
        target += (1 - trace_decay) * error - notes[example, REGRET]
        if (at + 1) % MINIBATCH == 0 or at == len(order) - 1:
            _step(weights, squares, steps, gradients, used, rate)


@inlined
def _backpropagate(
    weights: Matrix, gradients: Matrix, second: Matrix, sums: Floats, mode: int, error: float
) -> Floats:
    """Add one example's gradients for the upper layers, and return that of the inputs' sum."""
    first = where_positive(sums, sums)
    _add(gradients, SHORTCUTS + mode, first * error)
    for unit in range(UNITS):
        gradients[OUTPUTS + mode, unit] += error * second[0, unit]
        second[0, unit] = error * weights[OUTPUTS + mode, unit] * (second[0, unit] > 0)
        _add(gradients, SECOND + unit, first * second[0, unit])
    gradient = read(weights, SHORTCUTS + mode) * error
    for unit in range(UNITS):
        gradient += read(weights, SECOND + unit) * second[0, unit]
    gradient = where_positive(sums, gradient)
    _add(gradients, BIAS, gradient)
    return gradient


@inlined
def _step(
    weights: Matrix,
    squares: Matrix,
    steps: npt.NDArray[np.int64],
    gradients: Matrix,
    used: npt.NDArray[np.bool_],
    rate: float,
) -> None:
    for row in range(len(weights)):
        if used[row] or row < FIRST_INPUT:
            steps[row] += 1
            gradient, old = read(gradients, row), read(squares, row)
            share = max(1 / steps[row], _SQUARES_DECAY)
            mean = old + (gradient * gradient + _EPSILON - old) * share
            write(squares, row, mean)
            write(weights, row, read(weights, row) - gradient * rate / sqrt(mean))
            write(gradients, row, 0.0)
            used[row] = False


@inlined
def _add(matrix: Matrix, row: int, change: Floats) -> None:
    write(matrix, row, read(matrix, row) + change)
