"""The screens in a browser: one small server, and one process of the app for each tab."""
