"""Running with no screen: the service, powering off, and the checks of `narrator doctor`."""
