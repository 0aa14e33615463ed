"""The state of an unfinished run, so that a killed one goes on where it was."""

from dataclasses import dataclass
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import torch
from accelerate import Accelerator

from gec_cli.errors import GecError
from gec_cli.training.detector.processes import from_main


@dataclass
class Checkpoint:
    path: Path
    run_id: str
    """A digest of the recipe, the starting weights and every batch."""
    network: torch.nn.Module
    optimizer: torch.optim.Optimizer
    accelerator: Accelerator

    def restore(self) -> int:
        """Loads the saved state, if there is one, and returns the number of steps already taken."""
        if not (state := from_main(self.accelerator, self._read)):
            return 0
        self.network.load_state_dict(state["network"])
        self.optimizer.load_state_dict(state["optimizer"])
        if self.accelerator.scaler and state.get("scaler"):
            self.accelerator.scaler.load_state_dict(state["scaler"])
        return int(state["step"])

    def _read(self) -> dict[str, Any] | None:
        if not self.path.exists():
            return None
        try:
            state = torch.load(self.path, map_location="cpu", weights_only=True)
        except (RuntimeError, EOFError, LookupError, UnpicklingError):
            raise GecError(f"{self.path}: damaged checkpoint; delete it to start again") from None
        if state["run_id"] != self.run_id:
            raise GecError(
                f"{self.path}: left by a run with other data or settings; delete it to start again"
            )
        return state

    def save(self, step: int) -> None:
        state = {"network": self.network.state_dict(), "optimizer": self.optimizer.state_dict()}
        if self.accelerator.scaler:
            state["scaler"] = self.accelerator.scaler.state_dict()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        torch.save(state | {"step": step, "run_id": self.run_id}, self._draft)
        self._draft.replace(self.path)

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
        self._draft.unlink(missing_ok=True)

    @property
    def _draft(self) -> Path:
        return self.path.with_suffix(".partial")
