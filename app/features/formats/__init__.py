"""One folder a format, named as in `arena.formats`, and the parts that formats share."""
