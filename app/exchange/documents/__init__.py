"""Web pages and documents, as Markdown and pictures. Nothing in one is ever fetched or run.

reading                 which kind a file is, and the book that it becomes
pastes                  what a clipboard holds, and whether its HTML or its text is meant
word                    a Word document, measured and given to a worker
word_html               that document, as HTML, with word_numbers and word_xml
converting              HTML and journals as Markdown, in a worker if they are large
journals                a Foundry VTT journal, page by page
elements                HTML, as a tree of bounded size
blocks, grids, spans    that tree, as Markdown
escaping                words that must not be taken for marks
embedded                the pictures that a document holds
"""
