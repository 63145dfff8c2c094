"""The dialogs behind the PIN."""
