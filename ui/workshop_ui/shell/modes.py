"""The window's modes, in the order of their tabs. Each is a widget that is built from the session."""

MODES = {
    "Design": "modes.design.mode:DesignMode",
    "Curves": "modes.curves.mode:CurvesMode",
    "Optimize": "modes.optimize.mode:OptimizeMode",
    "Encounter": "modes.encounter.mode:EncounterMode",
    "Catalog": "modes.catalog.mode:CatalogMode",
    "Print": "modes.printing.mode:PrintMode",
}
PURPOSES = {
    "Design": "Dress a wearer, and see what its armor stops",
    "Curves": "Compare suits as they wear out",
    "Optimize": "Find the best armor for the money",
    "Encounter": "Prepare a fight, run it, then loot and repair",
    "Catalog": "Edit and import armor types, weapons and bodies",
    "Print": "Print sheets for players and cards for the GM",
}
