"""Cuts the bundled fonts from Inter 4.0. Needs fontTools.

Usage: python3 subset.py FOLDER_WITH_INTER_OTF_FILES
"""
import sys

from fontTools import subset
from fontTools.ttLib import TTFont

# Latin, Greek, Cyrillic, punctuation and common signs. Other scripts come from the system.
UNICODES = ("20-24F,2C6-2DD,300-36F,370-45F,490-491,1E9E,1EA0-1EF9,2000-206F,20A0-20BF,"
            "2116,2122,2190-2193,21E7,2212,2260-2265,2318,25CB,25CF,2713,2717")

for style in ("Regular", "SemiBold", "Italic", "SemiBoldItalic"):
    name = f"Inter-{style}.otf"
    font = TTFont(f"{sys.argv[1]}/{name}", recalcTimestamp=False)
    # Fyne prepares every layout feature each time it measures a string, and ligatures would
    # redraw text such as "->" in a file name.
    cutter = subset.Subsetter(subset.Options(layout_features=["kern", "mark"], hinting=False, name_IDs=["*"]))
    cutter.populate(unicodes=subset.parse_unicodes(UNICODES))
    cutter.subset(font)
    # Fyne's text entry has no line spacing of its own, so the spacing goes into the font.
    em = font["head"].unitsPerEm
    font["hhea"].ascent = font["OS/2"].sTypoAscender = round(1.07 * em)
    font["hhea"].descent = font["OS/2"].sTypoDescender = -round(0.345 * em)
    font.save(name)
