"""From files to the answers that a report is computed from.

files.py        any file or table. Start reading here
plain_files.py  one whose columns have to be named or guessed
exports.py      a study's export, whose codebook says what each column is
"""
