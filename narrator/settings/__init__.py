"""The settings: their schema, the layers that they are read from, and the deal that follows."""
