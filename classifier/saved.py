"""A model on disk: a folder with its description, its ONNX export and its Keras weights."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

FORMAT = 1
SHIPPED = Path(__file__).parent / "model"
DESCRIPTION, NETWORK, WEIGHTS = "model.json", "model.onnx", "weights.npz"


class ModelError(Exception):
    """A model folder cannot be used."""


@dataclass(frozen=True)
class Description:
    version: str
    labels: list[str]
    vocabulary: list[str]

    def write(self, folder: Path) -> None:
        fields = {"format": FORMAT, **asdict(self)}
        (folder / DESCRIPTION).write_text(json.dumps(fields) + "\n", encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> "Description":
        try:
            fields = json.loads((folder / DESCRIPTION).read_bytes())
            if (found := fields["format"]) != FORMAT:
                raise ModelError(
                    f"The model in {folder} has format {found}, and this release reads format "
                    f"{FORMAT}. Upgrade Waypost."
                )
            return cls(fields["version"], fields["labels"], fields["vocabulary"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise ModelError(
                f"{folder} is not a Waypost model: cannot read {DESCRIPTION} ({error})"
            ) from error
