from xlrules_cli.main import main

main()
