"""The moderator's voice: the loudspeaker, the earpiece and recordings."""
