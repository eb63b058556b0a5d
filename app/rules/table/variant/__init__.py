"""A campaign's own version of its game. It is all data, so that a pack can carry it as a preset.

vocabulary     the book's words, as this table says them
rule_tables    the lists that a GM can rewrite
ready_made     characters that the GM offers
sheet_fields   lines that the GM adds to every sheet
editing        changing any of that, and going back to the book
"""
