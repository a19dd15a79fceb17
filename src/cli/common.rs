//! Input and output that the subcommands share.
