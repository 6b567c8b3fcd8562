"""The best suit within caps. docs/optimizer.md explains the method.

question    what is asked and answered        suits       the best suit and its alternatives
solver      from a question to a rated suit   survival    candidates ranked by the forecast
stacks      each slot's worthwhile stacks     tradeoff    protection against one burden
descent     passes of the search, to a proof  obstacles   which cap is in the way
search      one pass, with bounds and pareto  wording     a proposal in words
"""
