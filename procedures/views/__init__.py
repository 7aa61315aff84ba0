"""The procedure pages. All members of the unit read them, and the procedure owner writes."""
