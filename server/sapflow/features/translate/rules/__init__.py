"""What both directions of the rule translator share: types, tables, overloads, templates, comments and layout."""
