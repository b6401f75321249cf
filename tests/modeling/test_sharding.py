"""accelerate's FSDP2 preparation, in a group of one process."""

from types import SimpleNamespace

import pytest
import torch
from accelerate import FullyShardedDataParallelPlugin, PartialState
from accelerate.utils.fsdp_utils import fsdp2_prepare_model
from PIL import Image
from torch.distributed.tensor import DTensor
from transformers import AutoModel, AutoProcessor

import geotrace
import geotrace.hf
from geotrace.modeling.geox import GeoViTForPreTraining

CASES = {
    "parser": ("parser", AutoModel, {}),
    "recognizer": ("recognizer", AutoModel, {}),
    "geo-vit": ("geo-vit", AutoModel, {}),
    "geo-vit with its decoder": ("geo-vit", GeoViTForPreTraining, {}),
    "gs-former": ("gs-former", AutoModel, {"text": "Line A B"}),
    "geox": ("geox", AutoModel, {"text": "find x", "program": "g_half N_0"}),
    "geox-text": ("geox-text", AutoModel, {"text": "AB = 4. Find AC.", "program": "g_half N_0"}),
    "stroke-writer": ("stroke-writer", AutoModel, {"text": "<s>Line:\n(1.0, 2.0) -- (3.0, 2.0)"}),
}


@pytest.fixture(scope="module")
def accelerator():
    PartialState(cpu=True)
    torch.distributed.init_process_group(
        "gloo", store=torch.distributed.HashStore(), rank=0, world_size=1
    )
    yield lambda: SimpleNamespace(
        state=SimpleNamespace(
            fsdp_plugin=FullyShardedDataParallelPlugin(
                fsdp_version=2,
                auto_wrap_policy="transformer_based_wrap",
                reshard_after_forward=True,
                cpu_ram_efficient_loading=False,
            )
        ),
        mixed_precision="no",
        device=torch.device("cpu"),
    )
    torch.distributed.destroy_process_group()


@pytest.mark.parametrize(("name", "kind", "texts"), CASES.values(), ids=CASES)
def test_a_sharded_model_computes_the_same_and_gets_gradients(accelerator, name, kind, texts):
    def output():
        torch.manual_seed(0)
        result = model(**inputs)
        return result.maps["lines"] if name == "parser" else result[0]

    folder = geotrace.checkpoint(name)
    model = kind.from_pretrained(folder)
    picture = Image.open(geotrace.example().image)
    inputs = AutoProcessor.from_pretrained(folder)(picture, **texts)
    expected = output()
    fsdp2_prepare_model(accelerator(), model)
    assert all(isinstance(weight, DTensor) for weight in model.parameters())
    sharded = output()
    torch.testing.assert_close(sharded, expected, atol=1e-4, rtol=1e-4)
    sharded.sum().backward()
    assert any(weight.grad is not None for weight in model.parameters())
