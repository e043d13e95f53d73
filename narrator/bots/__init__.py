"""Simulated players, and the simulation and demonstration that they play."""
