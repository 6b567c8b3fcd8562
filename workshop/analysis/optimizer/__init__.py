"""The best suit within caps. docs/development/optimizer.md explains the method.

question   what is asked and answered            advice     the entry point: suits, single moves and the curve
stock      what can be put on                    wardrobe   the same as tables
solver     a stat's best suit, with a proof      suits      its alternatives
stacks     each slot's worthwhile stacks         shortlist  thins a large catalog for SDC
descent    passes of the search                  search     one pass, using bounds and pareto
lasting    the suit that lasts longest           evolution  breeds its candidates
moves      single changes to the present suit    obstacles  which cap is in the way
endurance  fights them out                       estimates  steer the breeding
shields    single changes to the shield
wording    an answer in words                    applying   an answer as an edit of the campaign
"""
