"""What shapes are put to: fenced, bent from wire, bordered, tiled, cut, paid for and gone round.

The words for these are read one by one, as debts. Once the whole question is read, and all its
things are known, each use is tied to its shape.
"""
