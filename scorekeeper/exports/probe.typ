// Words alone, for typesetting.py to learn whether any font has their letters.
#sys.inputs.words
