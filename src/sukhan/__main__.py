from sukhan.cli import main

main()
