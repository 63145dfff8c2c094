"""Every menu and dialog, described once as data. The screens and line mode both show them."""
