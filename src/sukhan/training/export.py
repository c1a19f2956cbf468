"""Turn a trained network into an 8-bit ONNX graph of one step, which runs without torch."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from sukhan.models.protocol import Hints
from sukhan.training.network import INPUT_GAIN, Network

# Seven bits, since eight can overflow the integer instructions of processors without VNNI.
_LEVELS = 63


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def constant(self, array: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return str(self.constants[-1].name)

    def op(self, kind: str, *inputs: str, name: str = "", **attributes: Any) -> str:
        name = name or f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def split(self, joined: str, count: int) -> list[str]:
        names = [f"n{len(self.nodes)}.{part}" for part in range(count)]
        self.nodes.append(helper.make_node("Split", [joined], names, axis=1, num_outputs=count))
        return names

    def quantised(self, weight: torch.Tensor) -> tuple[str, str]:
        """A matrix [out, in] as integers, and a scale for each row."""
        matrix = weight.numpy()
        scales = (np.maximum(np.abs(matrix).max(axis=1), 1e-8) / _LEVELS).astype(np.float32)
        integers = np.round(matrix / scales[:, None]).astype(np.int8)
        return self.constant(integers), self.constant(scales)

    def linear(self, inputs: str, matrix: tuple[str, str], bias: torch.Tensor | None = None) -> str:
        extra = () if bias is None else ("", self.constant(bias.numpy()))
        operands = (inputs, self.op("Transpose", matrix[0]), matrix[1], *extra)  # folded on loading
        return self.op("DynamicQuantizeMatMul", *operands, domain="com.microsoft")


def export(network: Network, path: Path) -> None:
    """Inputs: states [B, 2H], tokens and the hints [B]. Outputs: next_states, log_probs [B, V]."""
    g, weights = _Graph(), network.state_dict()
    table = g.quantised(network.embed(torch.arange(len(network.features))).detach())

    def embedded(tokens: str) -> str:
        rows = g.op("Cast", g.op("Gather", table[0], tokens), to=TensorProto.FLOAT)
        scales = g.op("Unsqueeze", g.op("Gather", table[1], tokens), g.constant(np.array([1])))
        return g.op("Mul", rows, scales)

    def layer(name: str, inputs: str) -> str:
        return g.linear(inputs, g.quantised(weights[f"{name}.weight"]), weights.get(f"{name}.bias"))

    cue = embedded("cue")
    plan = layer("cue", cue)
    for hint in ("room", "genre", "poet"):
        plan = g.op(
            "Add", plan, g.op("Gather", g.constant(weights[f"{hint}.weight"].numpy()), hint)
        )
    hidden, cell = g.split("states", 2)
    from_word = g.linear(
        g.op("Add", embedded("tokens"), plan),
        g.quantised(weights["lstm.weight_ih_l0"] * INPUT_GAIN),
        weights["lstm.bias_ih_l0"] + weights["lstm.bias_hh_l0"],
    )
    from_past = g.linear(hidden, g.quantised(weights["lstm.weight_hh_l0"]))
    admit, keep, new, emit = g.split(g.op("Add", from_word, from_past), 4)
    cell = g.op(
        "Add",
        g.op("Mul", g.op("Sigmoid", keep), cell),
        g.op("Mul", g.op("Sigmoid", admit), g.op("Tanh", new)),
    )
    hidden = g.op("Mul", g.op("Sigmoid", emit), g.op("Tanh", cell))
    g.op("Concat", hidden, cell, axis=1, name="next_states")
    out = g.op("Add", layer("down", hidden), plan)
    out = g.op("Add", out, layer("narrow", g.op("Relu", layer("widen", out))))
    out = g.op("Add", out, g.op("Mul", layer("gate", out), cue))
    g.op("LogSoftmax", g.linear(out, table, weights["bias"]), axis=1, name="log_probs")

    def floats(name: str, size: int) -> Any:
        return helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", size])

    ids = [
        helper.make_tensor_value_info(n, TensorProto.INT64, ["batch"])
        for n in ("tokens", *Hints._fields)
    ]
    size = 2 * network.shape.hidden
    outputs = [floats("next_states", size), floats("log_probs", len(network.features))]
    graph = helper.make_graph(
        g.nodes, "verse", [floats("states", size), *ids], outputs, g.constants
    )
    sets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
    onnx.save(helper.make_model(graph, opset_imports=sets, ir_version=9), path)
