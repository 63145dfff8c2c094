"""What a desktop icon runs."""

from tutor.cli.main import main

main()
