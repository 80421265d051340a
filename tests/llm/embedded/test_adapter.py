import shutil
from pathlib import Path

import pytest

from engine.llm.embedded.adapter import ADAPTER, TRAINED_ON, adapters_for
from engine.settings import DEFAULT_MODEL


def test_the_shipped_adapter_is_whole_and_for_the_default_model_alone():
    assert TRAINED_ON.startswith(DEFAULT_MODEL.partition("/")[2])
    assert adapters_for(Path(TRAINED_ON)) == [ADAPTER]
    assert adapters_for(Path("SmolLM3-3B-Q4_0.gguf")) == []


@pytest.mark.parametrize(
    "harm", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:-9] + b"x" * 9)]
)
def test_a_missing_or_damaged_adapter_names_the_fix(tmp_path, harm):
    shutil.copy(ADAPTER.with_suffix(".sha256"), tmp_path)
    copy = Path(shutil.copy(ADAPTER, tmp_path))
    harm(copy)
    with pytest.raises(ValueError, match="git restore data/adapters"):
        adapters_for(Path(TRAINED_ON), copy)
