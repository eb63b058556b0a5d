"""An adventure: from its text to pages, foes and tables, and from a page to play.

markup, outline     Markdown, and a page's headings and sections
chapters            one long text, as pages
cast, rollables     the foes and the random tables in a page
reading             all of that, ready to be imported
names, buttons      the phrases that do something
playing, editing    the open section: its view and actions
"""
