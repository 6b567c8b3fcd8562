"""The window's modes, in the order of their tabs. Each is a widget that is built from the session."""

MODES = {
    "Design": "modes.design.mode:DesignMode",
    "Compare": "modes.curves.mode:CompareMode",
    "Optimize": "modes.optimize.mode:OptimizeMode",
    "Table": "modes.encounter.mode:TableMode",
    "Catalog": "modes.catalog.mode:CatalogMode",
    "Print": "modes.printing.mode:PrintMode",
}
