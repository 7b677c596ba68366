"""Rating a match with the `bgsage` engine: PR, luck, blunders and winning chances."""

from tableside.analysis.analyst import BackgroundAnalyst, Status
from tableside.analysis.engine import AnalysisError, Progress
from tableside.analysis.rating import analyse, analyse_stored, kept_analysis, require_ended
from tableside.analysis.report import Analysis

__all__ = [
    "Analysis",
    "AnalysisError",
    "BackgroundAnalyst",
    "Progress",
    "Status",
    "analyse",
    "analyse_stored",
    "kept_analysis",
    "require_ended",
]
