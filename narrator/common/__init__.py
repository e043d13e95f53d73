"""What every layer needs: user errors, files, paths, typed text and the names of keys."""
