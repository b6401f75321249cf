"""GeoX's three networks: Geo-ViT, GS-Former, and the whole model with its language decoder."""

from geotrace.modeling.geox.geo_vit import GeoViTConfig, GeoViTForPreTraining, GeoViTModel
from geotrace.modeling.geox.geox import GeoXConfig, GeoXForConditionalGeneration
from geotrace.modeling.geox.gs_former import GSFormerModel
from geotrace.modeling.geox.gs_former_config import GSFormerConfig

__all__ = [
    "GSFormerConfig",
    "GSFormerModel",
    "GeoViTConfig",
    "GeoViTForPreTraining",
    "GeoViTModel",
    "GeoXConfig",
    "GeoXForConditionalGeneration",
]
