"""All the routes of the pages."""

from app.web.routes import (
    actions,
    demo,
    dice,
    display,
    forecast,
    host,
    import_previews,
    imports,
    journal,
    key,
    lobby,
    log,
    manifest,
    maps,
    pages,
    portraits,
    printed,
    printing,
    recaps,
    search,
    seating,
    static,
    stream,
    transfer,
)

# `pages` comes last, because it takes any name for a page's.
_MODULES = (
    static,
    actions,
    lobby,
    host,
    key,
    demo,
    display,
    seating,
    dice,
    log,
    recaps,
    search,
    journal,
    manifest,
    forecast,
    imports,
    import_previews,
    maps,
    portraits,
    printed,
    printing,
    transfer,
    pages,
)

# One flat list, tried in order. FastAPI would match a request again at each level of `include_router`.
ROUTES = [
    actions.quick_route,
    stream.route,
    *pages.table_router.routes,
    *(route for module in _MODULES for route in module.router.routes),
]
