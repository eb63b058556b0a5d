"""A book's PDF as it is printed. PDFium is native code, so only a worker process runs `drawing` and `phrases`.

pages       a page as a picture, remembered for a while
cuts        part of a page, as a picture in a section or as a map
jobs        what a worker is asked for, and what it answers
drawing     a page or a part of one, as pixels
phrases     the words on a page, and where they stand
labels      which of those words are the keys on a map
"""
