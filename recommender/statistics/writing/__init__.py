"""What a report writes for a paper. None of it needs the statistics packages.

methods_text.py    the paragraph that says what was run
r_script.py        the same model for R, and the file of data that it reads
paper_tables.py    the results as tables of text
table_formats.py   those tables as HTML, LaTeX, CSV and plain text
"""
