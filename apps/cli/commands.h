/// Every command, in the order that --help lists them. Whoever includes this defines COMMAND.
