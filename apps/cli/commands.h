/// Every command, in the order that --help lists them. Whoever includes this defines COMMAND.
COMMAND(BAKE_COMMAND)
COMMAND(RUN_COMMAND)
COMMAND(PLAY_COMMAND)
COMMAND(POSE_COMMAND)
COMMAND(STARTER_COMMAND)
