from ripplenote.cli import main

main()
