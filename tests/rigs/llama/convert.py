"""Downloads SmolLM2 or MiniLM and writes it as GGUF: `convert.py MODEL SCRATCH OUTPUT`.

The converter that comes with llama.cpp needs PyTorch. This runs in an environment of its own.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import snapshot_download

CONTROL, NORMAL = 3, 1


def read_json(file):
    return json.loads(file.read_text(encoding="utf-8"))


def read_tensors(file):
    raw = np.memmap(file, mode="r")
    start = 8 + int.from_bytes(raw[:8].tobytes(), "little")
    for name, tensor in json.loads(raw[8:start].tobytes()).items():
        if name == "__metadata__" or name.startswith("pooler") or "position_ids" in name:
            continue
        low, high = tensor["data_offsets"]
        data = np.asarray(raw[start + low : start + high])
        if tensor["dtype"] == "BF16":
            data = data.view("<u2").astype("<u4") << 16
        yield name, data.view("<f4").reshape(tensor["shape"])


def describe_llama(writer, folder, config):
    tokenizer = read_json(folder / "tokenizer.json")
    vocabulary = sorted(tokenizer["model"]["vocab"], key=tokenizer["model"]["vocab"].get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    merges = tokenizer["model"]["merges"]
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(vocabulary)
    writer.add_token_types([CONTROL if token in special else NORMAL for token in vocabulary])
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(read_json(folder / "tokenizer_config.json")["chat_template"])


def describe_bert(writer, folder, config):
    vocabulary = (folder / "vocab.txt").read_text(encoding="utf-8").rstrip("\n").split("\n")
    special = {token for token in vocabulary if len(token) > 2 and token[0] + token[-1] == "[]"}
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_causal_attention(False)
    writer.add_pooling_type(gguf.PoolingType.MEAN)
    writer.add_tokenizer_model("bert")
    writer.add_token_list(
        [t if t in special else t[2:] if t.startswith("##") else f"\u2581{t}" for t in vocabulary]
    )
    writer.add_token_types([CONTROL if token in special else NORMAL for token in vocabulary])
    writer.add_token_type_count(config["type_vocab_size"])


def convert(folder, output):
    config = read_json(folder / "config.json")
    is_llama = config["model_type"] == "llama"
    writer = gguf.GGUFWriter(output, config["model_type"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    (describe_llama if is_llama else describe_bert)(writer, folder, config)
    architecture = gguf.MODEL_ARCH.LLAMA if is_llama else gguf.MODEL_ARCH.BERT
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    for name, values in read_tensors(folder / "model.safetensors"):
        if "q_proj" in name or "k_proj" in name:  # llama.cpp wants rotary pairs interleaved.
            heads = config["num_attention_heads" if "q_proj" in name else "num_key_value_heads"]
            halves = values.reshape(heads, 2, -1, values.shape[1])
            values = halves.swapaxes(1, 2).reshape(values.shape)
        if is_llama and values.ndim == 2:
            values = values.astype("f2")
        writer.add_tensor(names.get_name(name, try_suffixes=(".weight", ".bias")), values)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    model, scratch, output = sys.argv[1:]
    wanted = ["config.json", "tokenizer*.json", "vocab.txt", "model.safetensors"]
    convert(Path(snapshot_download(model, local_dir=scratch, allow_patterns=wanted)), output)
