"""A user's file, read by its content. Internal: use `load_words`, `load_table`, `load_history`.

There is one way in, and each step is a module:

    grid      bytes to text, and text or a workbook to rows of cells
    literals  JSON or code to its arrays
    columns   rows, arrays or a DataFrame to named columns of text
    cells     a column to numbers or dates

The columns then become words (`word_lists`, `hunspell`, `entries`), a table (`tables`, `clues`)
or a `history`.

Where a file has one sensible reading, that is the default. Where it has two, the error names the
option that chooses. Whatever is left out is counted, and a notice only says what was read.
"""
