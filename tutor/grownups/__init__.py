"""What a parent or teacher does, as dialogs that the screens and line mode both can hold."""
