"""Reads and checks tallies: score sheets kept by hand or by another app, in any layout.

`files.open_file` is the entry point. A tally passes through these modules in order:

    worksheets, workbooks   the file's cells as text
    blocks                  the cells split into blocks, each with its players across the top
    layout, columns         the role of each row and column, as far as it is evident
    stated, context         the turns and sums that the rows state
    steps, checking         those turns played through the rules
    hypotheses, choosing    the likeliest interpretation, where the layout allows several
    reading                 the games, with remarks on how they were read
"""
