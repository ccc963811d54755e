// typesetting.py compiles this to learn whether the fonts can draw some words.
#sys.inputs.words
