"""The hard bot's value network: two hidden layers, in whole numbers and without NumPy.

A row of weights is packed into one long integer, 32 bits a neuron, so that one multiplication
scales the whole row and one addition adds it. That is several times faster than lists of floats.
"""

import json
import struct
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from operator import mul

WEIGHT_BITS = 12
INPUT_SCALE = 1024
POINTS_A_UNIT = 20
_LANE_BITS = 32


class Layer:
    """The last of `rows` is the bias."""

    def __init__(self, rows: Sequence[Sequence[int]]) -> None:
        width = len(rows[0])
        *self._rows, bias = map(_packed, rows)
        self.bias = bias * INPUT_SCALE
        self._sign_bits = _packed([1 << _LANE_BITS - 1] * width)
        self._lanes = struct.Struct(f"<{width}i")

    def weigh(self, inputs: Sequence[float], first_row: int = 0) -> int:
        """The packed sums of some of the inputs. Such sums can be added up."""
        rows = self._rows[first_row : first_row + len(inputs)]
        return sum([round(x * INPUT_SCALE) * row for x, row in zip(inputs, rows, strict=True) if x])

    def pass_on(self, activity: Sequence[int]) -> int:
        """The packed sums for the activity of the layer before, bias included."""
        return sum([x * row for x, row in zip(activity, self._rows, strict=True) if x], self.bias)

    def activity(self, sums: int) -> list[int]:
        # Adding the sign bits stops a negative pool from borrowing from its neighbour.
        lanes = ((sums + self._sign_bits) ^ self._sign_bits).to_bytes(self._lanes.size, "little")
        return [x >> WEIGHT_BITS if x > 0 else 0 for x in self._lanes.unpack(lanes)]


def _packed(row: Sequence[int]) -> int:
    return sum(weight << _LANE_BITS * pool for pool, weight in enumerate(row))


class Network:
    def __init__(self, weights: dict[str, list[list[int]]]) -> None:
        self.first, self._second = Layer(weights["first"]), Layer(weights["second"])
        *self._last, self._last_bias = (row[0] for row in weights["last"])
        self.clues = [[weight / (1 << WEIGHT_BITS) for weight in row] for row in weights["clues"]]

    def points(self, first_sums: int) -> float:
        """The output, given the first layer's packed sums of all the inputs."""
        first = self.first.activity(first_sums + self.first.bias)
        second = self._second.activity(self._second.pass_on(first))
        total: int = sum(map(mul, second, self._last), self._last_bias * INPUT_SCALE)
        return total * POINTS_A_UNIT / (INPUT_SCALE << WEIGHT_BITS)


@cache
def trained_network() -> Network:
    return Network(json.loads(files("games.bots").joinpath("weights.json").read_bytes()))
