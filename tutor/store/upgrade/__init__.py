"""Upgrading the progress files, backups and exports that older releases wrote."""
