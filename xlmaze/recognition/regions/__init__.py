"""What shows on a sheet, cut into regions and sorted into kinds of cell."""

from xlmaze.recognition.regions import symbols
from xlmaze.recognition.regions.channel import BLANK, DARKER, Channel
from xlmaze.recognition.regions.region import LABEL_REACH, Region, most_marks

__all__ = ["BLANK", "DARKER", "LABEL_REACH", "Channel", "Region", "most_marks", "symbols"]
