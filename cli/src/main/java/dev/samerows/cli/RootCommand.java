package dev.samerows.cli;

import picocli.CommandLine.Command;

/** {@code samerows} itself, which only holds the subcommands. */
@Command(
    name = "samerows",
    description = "Does this candidate SQL return the same rows as the gold SQL?",
    synopsisSubcommandLabel = "COMMAND",
    footerHeading = "%nExample:%n",
    footer = "  samerows judge pairs.jsonl --databases databases")
final class RootCommand {}
