"""Turns a spreadsheet or a text file into cells, and knows the words and dates that they may hold.

    worksheets, text_tables   a text file's cells, set off by separators or by spaces
    workbooks, packed_xml     the cells of an .xlsx or .ods file
    words, vocabulary, dates  what a heading or a date says, in each language

It plays no turns. `tallies` finds the games among the cells.
"""
