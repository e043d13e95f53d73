"""Keys and private outputs: the terminal, and the hardware of the box."""
