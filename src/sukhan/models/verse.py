"""The bundled kind of verse model: one ONNX graph for each direction."""

from pathlib import Path

import numpy as np

from sukhan.models.protocol import Floats, Hints, Ids, room_step


class VerseModel:
    def __init__(self, path: Path) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # The search runs its own threads, each with a batch too small to be worth sharing out.
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        self._size = int(self._session.get_inputs()[0].shape[1])

    def blank(self, count: int) -> Floats:
        return np.zeros((count, self._size), np.float32)

    def step(self, states: Floats, tokens: Ids, hints: Hints) -> tuple[Floats, Floats]:
        inputs = hints._asdict() | {
            "room": room_step(hints.room),
            "states": states,
            "tokens": tokens,
        }
        next_states, log_probs = self._session.run(None, inputs)
        return next_states, log_probs
