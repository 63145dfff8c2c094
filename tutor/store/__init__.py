"""The progress database. It hands out plain dataclasses, and nothing else imports SQLModel."""
