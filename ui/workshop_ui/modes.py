"""The window's modes, in the order of their tabs. Each is a widget that is built from the session."""

MODES = {
    "Design": "design.mode:DesignMode",
    "Compare": "compare.mode:CompareMode",
    "Optimize": "optimize.mode:OptimizeMode",
    "Table": "table.mode:TableMode",
    "Catalog": "catalog.mode:CatalogMode",
    "Print": "printing.mode:PrintMode",
}
