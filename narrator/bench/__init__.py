"""`narrator bench`: measures the product against a baseline that uses its libraries as shipped."""
