"""One module for each subcommand of `onmark`. Each imports what only it needs when it is called."""
