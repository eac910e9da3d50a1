"""Settings as a map: things down the side, and how far they may go across the top.

tables.py        the rows, the columns and the state of each cell
folding.py       which rows of a long map fold into one
closer_looks.py  maps of one part, by each other factor
small_maps.py    maps of a few rows, to compare profiles or a change
cell_sheets.py   what the choices for one cell would cover
"""
