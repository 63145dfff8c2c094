"""The screens. Nothing else imports Textual, and no rule lives here."""
