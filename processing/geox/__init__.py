"""The processors of Geo-ViT, GS-Former and GeoX."""

from geotrace.processing.geox.pictures import GeoViTImageProcessor
from geotrace.processing.geox.processors import GeoXProcessor, GSFormerProcessor

__all__ = ["GSFormerProcessor", "GeoViTImageProcessor", "GeoXProcessor"]
