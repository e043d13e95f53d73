// The host’s controls.
