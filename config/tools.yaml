# Your own wording for any tool, by name. The model reads it to decide when to call the tool.
# What you leave out keeps its wording. See docs/tools.md.
version: 1

# weather:
#   description: >-
#     Gets the current weather or the forecast for a place.
#     Use for wind and rain before a sailing trip.
#     Not for tides.
#   arguments:
#     place: The harbour town, with its country.
#   examples:
#     - Can we sail from Kiel tomorrow?
#
# summator: Adds amounts exactly. Use for invoice totals. Not for percentages.
