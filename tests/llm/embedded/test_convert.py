import json

import gguf
import numpy as np
from safetensors.numpy import save_file

from engine.llm.embedded.convert import convert

CONFIG = {
    "model_type": "smollm3",
    "num_hidden_layers": 1,
    "max_position_embeddings": 64,
    "hidden_size": 32,
    "intermediate_size": 32,
    "num_attention_heads": 8,
    "num_key_value_heads": 1,
    "rms_norm_eps": 1e-6,
    "rope_theta": 5e6,
}
TOKENIZER = {
    "model": {"vocab": {"a": 0, "aa": 1}, "merges": ["a a"]},
    "added_tokens": [
        {"id": 2, "content": "<|im_end|>", "special": True},
        {"id": 3, "content": "<tool_call>", "special": False},
    ],
}


def test_smollm3_is_gathered_from_its_shards_with_its_added_tokens(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps(CONFIG))
    (tmp_path / "tokenizer.json").write_text(json.dumps(TOKENIZER))
    rows = np.arange(1, 5, dtype=np.float32)[:, None].repeat(32, axis=1)
    save_file({"model.embed_tokens.weight": rows}, tmp_path / "model-00001-of-00002.safetensors")
    save_file({"model.layers.0.self_attn.k_proj.weight": rows}, tmp_path / "model-00002-of-00002.safetensors")

    convert(tmp_path, tmp_path / "out.gguf")

    written = gguf.GGUFReader(tmp_path / "out.gguf")
    first_column = {
        tensor.name: gguf.dequantize(tensor.data, tensor.tensor_type)[:, 0].round().tolist()
        for tensor in written.tensors
    }
    assert first_column == {"token_embd.weight": [1, 2, 3, 4], "blk.0.attn_k.weight": [1, 3, 2, 4]}
    assert written.fields["general.architecture"].contents() == "smollm3"
    assert written.fields["tokenizer.ggml.tokens"].contents() == ["a", "aa", "<|im_end|>", "<tool_call>"]
    kinds = [gguf.TokenType(kind).name for kind in written.fields["tokenizer.ggml.token_type"].contents()]
    assert kinds == ["NORMAL", "NORMAL", "CONTROL", "USER_DEFINED"]
