"""Reads and checks tallies: score sheets kept by hand or by another app, in any layout.

`files.open_file` is the entry point. The package `spreadsheets` gives the file's cells as text,
and they pass through these modules in order:

    edits                   the cells that the user has retyped
    scales                  whether the numbers are full-size or in tenths
    splitting, blocks       the cells split into blocks
    shapes                  where a block has its players
    layout, columns         the role of each row and column, as far as it is evident
    stated, context         the turns and sums that the rows state; `results` for final totals alone
    steps, checking         those turns played through the rules, within a `budget`
    hypotheses, choosing    the likeliest interpretation, where the layout allows several
    reading, audits         the games, with `remarks` on whatever they have not used

The tests in `contents` decide what a row or column is. The words in headings only break ties.
Cells stay in the table's points until `stated.score_in` makes them full-size.
"""
