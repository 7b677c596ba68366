"""Rating a match with the `bgsage` engine: PR, luck, blunders and winning chances."""

from tableside.analysis.analyst import BackgroundAnalyst
from tableside.analysis.engine import AnalysisError, OnProgress
from tableside.analysis.rating import analyse, analyse_stored, kept_analysis, require_ended

__all__ = [
    "AnalysisError",
    "BackgroundAnalyst",
    "OnProgress",
    "analyse",
    "analyse_stored",
    "kept_analysis",
    "require_ended",
]
