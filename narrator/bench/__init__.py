"""`narrator bench`: the product measured beside the plain way of doing the same."""
