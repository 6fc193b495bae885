"""Moving probability along the edges of a large chain, about three times as fast as NumPy does."""

import numpy as np

from wagerlab.engine.wasm.compiled import Array, Compiled


class _Kernel:
    def __init__(self, room: int) -> None:
        self.starts, self.targets = np.zeros(room + 1, np.int32), np.zeros(room, np.int32)
        self.chances, self.before, self.after = np.zeros(room), np.zeros(room), np.zeros(room)

    def move(self, owners: int) -> None:
        for owner in range(owners):
            mass = self.before[owner]
            if mass:
                for edge in range(self.starts[owner], self.starts[owner + 1]):
                    self.after[self.targets[edge]] += mass * self.chances[edge]


class Flow:
    """A compiled copy of a chain's edges. Takes the `room` for them, and for the cells."""

    def __init__(self, room: int) -> None:
        self.room, self._kernel, self._copied = room, _Kernel(room), [0, 0, 0]
        self._compiled = Compiled(self._kernel.move)

    def step(self, edges: tuple[Array, Array, Array], masses: Array, cells: int) -> Array:
        """Return where the owners' masses go, given the starts, targets and chances, which only ever grow."""
        kernel = self._kernel
        arrays: list[Array] = [kernel.starts, kernel.targets, kernel.chances]
        with self._compiled.machine() as machine:
            for array, items, copied in zip(arrays, edges, self._copied, strict=True):
                machine.write(array, items[copied:], copied)
            self._copied = list(map(len, edges))
            machine.write(kernel.before, masses)
            machine.write(kernel.after, kernel.after[:cells])  # zeros, as a machine changes only its own copy
            machine.run(len(masses))
            return machine.read(kernel.after, cells)
