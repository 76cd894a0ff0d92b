"""The bots' networks: two hidden layers, in whole numbers and without NumPy.

A row of weights is packed into one long integer, 32 bits a neuron, so that one multiplication
scales the whole row and one addition adds it. That is several times faster than lists of floats.
"""

import gzip
import json
import struct
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

WEIGHT_BITS = 12
INPUT_SCALE = 1024
POINTS_A_UNIT = 20
_LANE_BITS = 32
_SUM_SCALE = INPUT_SCALE << WEIGHT_BITS
_EXPERT_FILES = {1: "expert.json.gz", 2: "expert-two-decks.json.gz"}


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
        return [x >> WEIGHT_BITS if x > 0 else 0 for x in self.unpack(sums)]

    def unpack(self, sums: int) -> tuple[int, ...]:
        # Adding the sign bits stops a negative lane from borrowing from its neighbour.
        lanes = ((sums + self._sign_bits) ^ self._sign_bits).to_bytes(self._lanes.size, "little")
        return self._lanes.unpack(lanes)


def _packed(row: Sequence[int]) -> int:
    return sum(weight << _LANE_BITS * lane for lane, weight in enumerate(row))


class Network:
    def __init__(self, weights: Mapping[str, Any]) -> None:
        self.first, self._second = Layer(weights["first"]), Layer(weights["second"])
        self._last = Layer(weights["last"])
        self.clues = [
            [weight / (1 << WEIGHT_BITS) for weight in row] for row in weights.get("clues", ())
        ]

    def points(self, first_sums: int) -> float:
        """A value network's one output, given the first layer's packed sums of all the inputs."""
        return self._last_sums(first_sums) * POINTS_A_UNIT / _SUM_SCALE

    def outputs(self, inputs: Sequence[float]) -> list[float]:
        sums = self._last.unpack(self._last_sums(self.first.weigh(inputs)))
        return [total / _SUM_SCALE for total in sums]

    def _last_sums(self, first_sums: int) -> int:
        first = self.first.activity(first_sums + self.first.bias)
        return self._last.pass_on(self._second.activity(self._second.pass_on(first)))


@cache
def trained_network() -> Network:
    return Network(json.loads(files("games.bots").joinpath("weights.json").read_bytes()))


@cache
def expert_networks(decks: int) -> tuple[Network, Network]:
    """The one that values a move, and the one that reads a rival."""
    packed = files("games.bots").joinpath(_EXPERT_FILES[decks]).read_bytes()
    weights = json.loads(gzip.decompress(packed))
    return Network(weights), Network(weights["reader"])
