"""Playing a game against the computer, or in turns at one screen. Nothing is stored until Save."""
