"""The errors that geotrace raises. Each message is one line that names the cause."""


class GeotraceError(Exception):
    """Something that the user can put right."""


class ImageError(GeotraceError):
    """A picture that is missing, damaged, too large or no picture at all."""


class FigureError(GeotraceError):
    """A stored figure that cannot be loaded."""


class FactError(GeotraceError):
    """A fact or an expression that is not in the grammar."""


class QuestionError(GeotraceError):
    """A question that cannot be taken, such as an empty or an overlong one."""


class VariantError(GeotraceError):
    """A problem that cannot be given other numbers."""


class ProgramError(GeotraceError):
    """A program that is malformed or does not determine its answer."""


class DataError(GeotraceError):
    """A dataset, batch or predictions file that cannot be read or written."""


class ModelError(GeotraceError):
    """A checkpoint or a training recipe that cannot be used."""


class MissingExtraError(GeotraceError):
    """A feature whose optional dependencies are not installed."""


class HubError(GeotraceError):
    """A release that the Hugging Face Hub refused, or that did not reach it."""
