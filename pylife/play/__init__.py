"""The game in progress: opening patterns, pacing the run, and keeping slow work off the frame loop."""
