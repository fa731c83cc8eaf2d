"""Round robins and knockouts, which run on ordinary matches."""
